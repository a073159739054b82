// A worker for each thread of a pool. A worker has a `thread` number, a `meter`, and scratch space.
#pragma once

#include <memory>

#include "threads/meter.hpp"
#include "threads/thread_pool.hpp"

namespace keypeg {

template <class Worker>
class Crew {
 public:
  int size() const { return threads_.size(); }
  // The worker of the thread that calls the engine.
  Worker& main_worker() { return *each_.front(); }

  // Calls body(worker, item) for each item, on several threads if `worth_sharing`.
  template <class Body>
  void parallel_for(Worker& worker, size_t count, bool worth_sharing, Body body) {
    if (worth_sharing && size() > 1) {
      threads_.parallel_for(worker.thread, count,
                            [&](int thread, size_t item) { body(*each_[thread], item); });
    } else {
      for (size_t item = 0; item < count; ++item) body(worker, item);
    }
  }

  // Runs `call`, and brings the counters up to date however it ends.
  template <class Call>
  auto run(Call call) {
    struct Flush {
      Crew& crew;
      ~Flush() {
        for (const auto& worker : crew.each_) worker->meter.flush();
      }
    } const flush{*this};
    counters.stop->check();
    return call();
  }

  Counters counters;

 protected:
  Crew(ThreadPool& threads, const Stop& stop) : threads_(threads) { counters.stop = &stop; }

  // Makes each thread's Worker(thread, shared..., counters).
  template <class... Shared>
  void hire(const Shared&... shared) {
    for (int thread = 0; thread < size(); ++thread)
      each_.push_back(std::make_unique<Worker>(thread, shared..., counters));
  }

 private:
  ThreadPool& threads_;
  std::vector<std::unique_ptr<Worker>> each_;
};

}  // namespace keypeg
