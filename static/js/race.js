// A race's page for those who wait or watch.
import "./clock.js";
import "./gallery.js";
