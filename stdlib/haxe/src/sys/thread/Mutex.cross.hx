package sys.thread;

import tenon.natives.Fibers;
import tenon.natives.Os;

/** It belongs to a thread, and so does not keep that thread's tasks apart. **/
class Mutex {
	final permits:Permits = Fibers.newPermits(1);

	/** Meaningless while `depth` is zero. **/
	var owner:Dynamic;

	var depth:Int = 0;

	public function new():Void {}

	public function acquire():Void {
		enter(Os.FOREVER);
	}

	public function tryAcquire():Bool {
		return enter(0);
	}

	public function release():Void {
		if (!isMine()) {
			throw "This thread does not hold the mutex.";
		}
		if (--depth == 0) {
			Fibers.release(permits);
		}
	}

	function enter(timeout:Float):Bool {
		if (!isMine()) {
			if (!Fibers.acquire(permits, timeout)) {
				return false;
			}
			owner = Fibers.currentThread();
		}
		depth++;
		return true;
	}

	function isMine():Bool {
		return depth > 0 && owner == Fibers.currentThread();
	}
}
