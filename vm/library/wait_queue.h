// Fibers that wait for something that another fiber will do, in the order in
// which they came.

#ifndef TENON_VM_LIBRARY_WAIT_QUEUE_H_
#define TENON_VM_LIBRARY_WAIT_QUEUE_H_

#include "boost/intrusive/list.hpp"
#include "vm/library/scheduler.h"

namespace tenon::vm {

// It may be moved or destroyed while fibers wait in it.
class WaitQueue {
 public:
  // Returns whether the fiber was woken through the queue. It was not if the
  // deadline has come, or if the runtime has failed.
  bool Wait(Scheduler& scheduler, Deadline deadline) {
    Entry entry = {.strand = scheduler.current()};
    entries_.push_back(entry);
    scheduler.Block(deadline);
    return entry.woken;
  }

  // Returns whether there was one to wake.
  bool WakeOne(Scheduler& scheduler) {
    if (entries_.empty()) return false;
    Entry& entry = entries_.front();
    entries_.pop_front();
    entry.woken = true;
    scheduler.Wake(entry.strand);
    return true;
  }

  void WakeAll(Scheduler& scheduler) {
    while (WakeOne(scheduler)) {
    }
  }

 private:
  using Hook = boost::intrusive::list_base_hook<
      boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

  // It lies on the waiting fiber's stack.
  struct Entry : Hook {
    Scheduler::Strand& strand;
    bool woken = false;
  };

  boost::intrusive::list<Entry, boost::intrusive::constant_time_size<false>>
      entries_;
};

}  // namespace tenon::vm

#endif  // TENON_VM_LIBRARY_WAIT_QUEUE_H_
