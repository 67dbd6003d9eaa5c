package sys.thread;

@:access(sys.thread.Mutex)
class Condition {
	final mutex:Mutex = new Mutex();

	/** A lock for each waiter, so that a later one cannot take its signal. **/
	final waiters:Deque<Lock> = new Deque();

	public function new():Void {}

	public function acquire():Void {
		mutex.acquire();
	}

	public function tryAcquire():Bool {
		return mutex.tryAcquire();
	}

	public function release():Void {
		mutex.release();
	}

	public function wait():Void {
		if (!mutex.isMine()) {
			throw "This thread does not hold the condition's mutex.";
		}
		final signalled:Lock = new Lock();
		waiters.add(signalled);
		final depth:Int = mutex.depth;
		mutex.depth = 1;
		mutex.release();
		signalled.wait();
		mutex.acquire();
		mutex.depth = depth;
	}

	public function signal():Void {
		wakeOne();
	}

	public function broadcast():Void {
		// A thread that wakes cannot wait again until all the others have woken.
		mutex.acquire();
		while (wakeOne()) {}
		mutex.release();
	}

	function wakeOne():Bool {
		final waiter:Null<Lock> = waiters.pop(false);
		if (waiter != null) {
			waiter.release();
		}
		return waiter != null;
	}
}
