package web

import (
	"net/http"
	"net/http/pprof"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"live2048/web/internal/limit"
)

// metrics are the figures that a server keeps about itself.
type metrics struct {
	registry *prometheus.Registry
	commands prometheus.Histogram
	requests *prometheus.CounterVec
	refusals *prometheus.CounterVec
}

func (s *Server) newMetrics() metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix("live2048_", registry))

	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "sockets", Help: "Open sockets."},
		func() float64 { return float64(s.Sockets.Len()) })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "games_in_memory", Help: "Games that someone is connected to."},
		func() float64 { return float64(s.Hub.Len()) })
	with.NewCounterFunc(prometheus.CounterOpts{Name: "commits_total", Help: "Transactions committed."},
		func() float64 { return float64(s.db.Stats().Commits) })
	with.NewCounterFunc(prometheus.CounterOpts{Name: "commit_failures_total", Help: "Transactions that failed."},
		func() float64 { return float64(s.db.Stats().Failures) })
	with.NewCounterFunc(prometheus.CounterOpts{Name: "commit_seconds_total", Help: "Time spent in transactions."},
		func() float64 { return s.db.Stats().Busy.Seconds() })
	return metrics{
		registry: registry,
		commands: with.NewHistogram(prometheus.HistogramOpts{
			Name: "command_seconds", Help: "Time from taking up a socket's command to sending its answer.",
			Buckets: prometheus.ExponentialBuckets(0.0005, 2, 13),
		}),
		requests: with.NewCounterVec(prometheus.CounterOpts{Name: "requests_total", Help: "HTTP requests."}, []string{"route", "status"}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{Name: "refusals_total", Help: "Requests and commands refused."}, []string{"code"}),
	}
}

// handler serves the metrics and the profiler, which are not for the public.
func (m metrics) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

// observeRequests counts and logs requests by their route, since the path itself may hold a secret.
func (s *Server) observeRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		started := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		status := c.Response().Status
		s.metrics.requests.WithLabelValues(c.Path(), strconv.Itoa(status)).Inc()
		s.log.Debug("request", "method", c.Request().Method, "route", c.Path(), "status", status,
			"client", limit.ParseAddr(c.Request().RemoteAddr), "took", time.Since(started))
		return nil
	}
}
