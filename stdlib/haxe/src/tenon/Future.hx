package tenon;

import sys.thread.Lock;

/**
	A result that a callback or another thread will supply. Only the first call
	of `complete` or `fail` counts. Any number of tasks and threads may await it.
**/
class Future<T> {
	public var done(default, null):Bool = false;

	final settled:Lock = new Lock();
	var failed:Bool = false;
	var outcome:Dynamic;

	public function new() {}

	public function complete(value:T):Void {
		settle(value, false);
	}

	public function fail(error:Dynamic):Void {
		settle(error, true);
	}

	/** Waits as `Async.await` does, and gives the value or throws the error. **/
	public function await():T {
		if (!done) {
			Async.block(() -> settled.wait());
			// Each waiter wakes the next.
			settled.release();
		}
		return failed ? throw outcome : outcome;
	}

	function settle(outcome:Dynamic, failed:Bool):Void {
		if (!done) {
			this.outcome = outcome;
			this.failed = failed;
			done = true;
			settled.release();
		}
	}
}
