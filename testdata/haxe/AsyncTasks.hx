import haxe.MainLoop;
import haxe.Timer;
import sys.thread.Lock;
import tenon.Async;
import tenon.Future;

class AsyncTasks {
	static function main():Void {
		order();
		exceptions();
		futures();
		timers();
		many();
		depth();
		afterMain();
	}

	static function order():Void {
		final gate:Lock = new Lock();
		final task:Task<Int> = Async.start(() -> {
			Sys.println("runs at once"); // out: runs at once
			Async.start(() -> Sys.println("and so does its own")); // out: and so does its own
			gate.wait();
			6 * 7;
		});
		gate.release();
		// It is ready, but has to wait until this code blocks.
		Sys.println(task.done); // out: false
		Sys.println(task.await()); // out: 42
		Sys.println(task.done + " " + Async.await(task)); // out: true 42

		final log:Array<String> = [];
		Async.all([
			for (name in ["a", "b"])
				Async.start(() -> for (i in 0...3) {
					log.push(name + i);
					Async.sleep(0);
				})
		]);
		Sys.println(log.join(" ")); // out: a0 b0 a1 b1 a2 b2

		final stuck:Task<Bool> = Async.start(() -> gate.wait());
		Sys.println(stuck.wait(0.001)); // out: false
		gate.release();
		Sys.println(stuck.wait()); // out: true
	}

	static function exceptions():Void {
		final failing:Task<Int> = Async.start(() -> {
			Async.sleep(0);
			throw "late";
		});
		final relay:Task<String> = Async.start(() -> try Std.string(failing.await()) catch (e:String) 'relayed $e');
		try {
			failing.await();
		} catch (e:String) {
			Sys.println('caught $e'); // out: caught late
		}
		Sys.println(relay.await()); // out: relayed late

		final early:Task<Int> = Async.start(() -> throw new haxe.Exception("early"));
		Sys.println("start does not throw"); // out: start does not throw
		try {
			early.await();
		} catch (e:haxe.Exception) {
			Sys.println(e.message); // out: early
		}
	}

	static function futures():Void {
		final future:Future<String> = new Future();
		final waiters:Array<Task<String>> = [for (i in 0...3) Async.start(() -> future.await() + i)];
		future.complete("x");
		future.complete("ignored");
		Sys.println(Async.all(waiters).join(",")); // out: x0,x1,x2

		final fromThread:Future<Int> = new Future();
		sys.thread.Thread.create(() -> fromThread.complete(5));
		Sys.println(fromThread.await()); // out: 5

		try {
			Async.fromCallback((complete:Int->Void, fail) -> fail("refused")).await();
		} catch (e:String) {
			Sys.println(e); // out: refused
		}
	}

	static function delayed<T>(value:T):Task<T> {
		return Async.fromCallback((complete, _) -> Timer.delay(() -> complete(value), 1));
	}

	static function timers():Void {
		Sys.println(delayed("timers run during an await").await()); // out: timers run during an await

		final nested:Future<String> = new Future();
		Timer.delay(() -> nested.complete(delayed("even a callback's").await()), 1);
		Sys.println(nested.await()); // out: even a callback's

		final frame:Future<String> = new Future();
		final event:MainEvent = MainLoop.add(() -> frame.complete("and so does MainLoop"));
		Sys.println(frame.await()); // out: and so does MainLoop
		event.stop();
	}

	static function many():Void {
		final go:Future<Int> = new Future();
		final tasks:Array<Task<Int>> = [
			for (i in 0...300)
				Async.start(() -> {
					final mine:Array<Int> = [i];
					go.await() * mine[0];
				})
		];
		go.complete(2);
		var sum:Int = 0;
		for (each in Async.all(tasks)) {
			sum += each;
		}
		Sys.println(sum); // out: 89700
	}

	static function count(n:Int):Int {
		if (n == 0) {
			Async.sleep(0);
			return 0;
		}
		return 1 + count(n - 1);
	}

	static function depth():Void {
		Sys.println(Async.all([for (i in 1...4) Async.start(() -> count(200 * i))]).join(" ")); // out: 200 400 600
	}

	static function afterMain():Void {
		Async.start(() -> {
			Sys.sleep(0.002);
			Timer.delay(() -> Sys.println("a late task's timer fires"), 1);
		});
		Sys.println("main ends"); // out: main ends
		// out: a late task's timer fires
	}
}
