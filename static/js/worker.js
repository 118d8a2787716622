// The service worker shows the site's own page when another cannot be had. It keeps nothing else, so no page is ever stale.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The address names the build, the language and the theme. A change of any installs a new worker.
const cacheName = location.href;

async function keepOfflinePage() {
	const cache = await caches.open(cacheName);
	await cache.add("/offline");
	const html = await (await cache.match("/offline"))?.text();
	const files = html?.match(/\/static\/[^"]+(game\.css|\.js|\.svg|\.ttf)(?=")/g);
	await cache.addAll([...new Set(files)]);
	await worker.skipWaiting();
}

async function dropOldCaches() {
	for (const name of await caches.keys()) {
		if (name !== cacheName) await caches.delete(name);
	}
}

/** @type {(request: Request, standIn: RequestInfo) => Promise<Response>} */
async function fetchOr(request, standIn) {
	const answer = await fetch(request).catch(() => Response.error());
	const serverIsGone = answer.type === "error" || answer.status === 502 || answer.status === 504; // as a proxy says it
	return (serverIsGone && (await caches.match(standIn, { ignoreVary: true }))) || answer;
}

/** @type {(event: ExtendableEvent & { addRoutes?: (rule: object) => Promise<void> }) => void} */
function install(event) {
	// Chromium can lose what a closing page sends, if that has to pass the worker.
	const bypass = event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" });
	event.waitUntil(Promise.all([bypass, keepOfflinePage()]));
}

worker.addEventListener("install", install);
worker.addEventListener("activate", (event) => event.waitUntil(dropOldCaches()));
worker.addEventListener("fetch", (event) => {
	const { request } = event;
	const path = new URL(request.url).pathname;
	if (request.method !== "GET") return;
	if (path.startsWith("/static/")) event.respondWith(fetchOr(request, request));
	// A download is left alone, as it can outlast the worker.
	else if (request.destination === "document" && !/\/(record|download)$/.test(path))
		event.respondWith(fetchOr(request, "/offline"));
});
