// A pool of threads for parallel loops, which may nest.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace keypeg {

class ThreadPool {
 public:
  using Body = std::function<void(int thread, size_t item)>;

  explicit ThreadPool(int size);  // The thread that calls in is number 0.
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int size() const { return static_cast<int>(current_.size()); }

  // Runs the items, started in order, on the calling `thread` and any that are idle. The first
  // exception ends the loop and is thrown here, after every thread has left it.
  void parallel_for(int thread, size_t count, const Body& body);

 private:
  struct Loop {
    const Body& body;
    size_t count;
    Loop* outer;
    std::atomic<size_t> next{0};
    int helpers = 0;
    std::exception_ptr error = nullptr;
  };

  void work(int thread, Loop& loop);
  bool help(int thread, const Loop* within, std::unique_lock<std::mutex>& lock);
  void serve(int thread);
  void notify();
  void wait(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<uint64_t> changes_{0};
  std::vector<Loop*> open_;     // The oldest come first, and have the largest items.
  std::vector<Loop*> current_;  // The innermost loop of each thread.
  std::vector<std::thread> threads_;
  bool closing_ = false;
};

}  // namespace keypeg
