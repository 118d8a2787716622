package socket

import "sync"

// maxIdleWorkers is more than a busy server has commands under way.
const maxIdleWorkers = 512

// workers run the sockets' commands, so that a socket's own goroutine only waits.
// Its stack then stays a quarter of the size, and the garbage collector does not
// make each of thousands of goroutines assist it as they allocate.
type workers struct {
	mu sync.Mutex
	// idle is a stack, so that the same few workers do all the work.
	idle []chan *job
}

// A job is work that a socket gives to a worker. It is reused for each message.
type job struct {
	run  func()
	done sync.WaitGroup
}

// do runs a job on a worker, a new one if none is idle, and waits for it.
func (ws *workers) do(j *job) {
	j.done.Add(1)
	ws.mu.Lock()
	var worker chan *job
	if last := len(ws.idle) - 1; last >= 0 {
		worker, ws.idle = ws.idle[last], ws.idle[:last]
	}
	ws.mu.Unlock()
	if worker == nil {
		worker = make(chan *job, 1)
		go ws.work(worker)
	}
	worker <- j
	j.done.Wait()
}

func (ws *workers) work(jobs chan *job) {
	for j := range jobs {
		j.run()
		ws.mu.Lock()
		if len(ws.idle) < maxIdleWorkers {
			ws.idle = append(ws.idle, jobs)
		} else {
			close(jobs)
		}
		ws.mu.Unlock()
		j.done.Done()
	}
}

// stopIdle ends the workers that are idle.
func (ws *workers) stopIdle() {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for _, worker := range ws.idle {
		close(worker)
	}
	ws.idle = nil
}
