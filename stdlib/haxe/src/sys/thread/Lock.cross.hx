package sys.thread;

import tenon.natives.Fibers;
import tenon.natives.Os;

class Lock {
	final permits:Permits = Fibers.newPermits(0);

	public function new():Void {}

	public function wait(?timeout:Float):Bool {
		return Fibers.acquire(permits, timeout == null ? Os.FOREVER : timeout);
	}

	public function release():Void {
		Fibers.release(permits);
	}
}
