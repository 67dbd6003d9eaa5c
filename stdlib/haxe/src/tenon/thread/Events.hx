package tenon.thread;

import sys.thread.EventLoop;
import tenon.natives.Fibers;
import tenon.natives.Os;

/**
	A thread's event loop, and the rule for when it runs: after the thread's
	job, and before that for as long as any of the thread's code is awaiting.

	What runs it during an await is a fiber of the thread, a pump. A callback
	may await in turn, which holds up its pump and so starts another.
**/
class Events {
	public final loop:EventLoop = new EventLoop();

	var awaiting:Int = 0;
	var hasIdlePump:Bool = false;

	public function new() {}

	/** Runs events until neither they nor the thread's tasks can bring any more. **/
	public function finish():Void {
		loop.loop();
		while (!Fibers.waitForTasks(0)) {
			runDuring(() -> Fibers.waitForTasks(Os.FOREVER));
			loop.loop();
		}
		// A pump ends when it wakes and finds nothing awaiting.
		if (hasIdlePump) {
			wakeAnother();
		}
	}

	/** `wait` blocks, and must not throw. **/
	public function runDuring(wait:() -> Bool):Bool {
		if (hasIdlePump) {
			#if (haxe >= version("4.3.0"))
			// `MainLoop.add` does not wake the loop.
			wakeAnother();
			#end
		} else {
			hasIdlePump = true;
			Fibers.startFiber(pump);
		}
		awaiting++;
		final result:Bool = wait();
		awaiting--;
		return result;
	}

	function pump():Void {
		while (awaiting > 0) {
			hasIdlePump = false;
			final next:NextEventTime = loop.progress();
			if (hasIdlePump) {
				wakeAnother();
				return;
			}
			hasIdlePump = true;
			switch next {
				// The fibers that the events have woken go first.
				case Now: Os.sleep(0);
				case Never | AnyTime(null): loop.wait();
				case At(time) | AnyTime(time): loop.wait(time - Sys.time());
			}
		}
		hasIdlePump = false;
		wakeAnother();
	}

	/** Whoever else waits for the loop may have missed what this pump took from it. **/
	function wakeAnother():Void {
		loop.run(() -> {});
	}
}
