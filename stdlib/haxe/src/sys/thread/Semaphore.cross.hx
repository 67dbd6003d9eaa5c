package sys.thread;

import tenon.natives.Fibers;
import tenon.natives.Os;

class Semaphore {
	final permits:Permits;

	public function new(value:Int):Void {
		permits = Fibers.newPermits(value);
	}

	public function acquire():Void {
		Fibers.acquire(permits, Os.FOREVER);
	}

	public function tryAcquire(?timeout:Float):Bool {
		return Fibers.acquire(permits, timeout == null ? 0 : timeout);
	}

	public function release():Void {
		Fibers.release(permits);
	}
}
