import sys.thread.*;
import tenon.Async;

class Threads {
	static var stop:Bool = false;

	static function main():Void {
		messages();
		mutex();
		slices();
		deque();
		locals();
		condition();
		events();
		pool();
		// One that is blocked, and one that never blocks, end with the program.
		Thread.create(() -> new Lock().wait());
		Thread.create(() -> while (true) {});
		Sys.sleep(0);
		Sys.println("done");
	}

	static function messages():Void {
		final main:Thread = Thread.current();
		final worker:Thread = Thread.create(() -> {
			final n:Int = Thread.readMessage(true);
			main.sendMessage(n + 1);
			main.sendMessage(Thread.current());
		});
		Sys.println(Thread.readMessage(false)); // out: null
		worker.sendMessage(1);
		Sys.println(Thread.readMessage(true)); // out: 2
		Sys.println((Thread.readMessage(true) == worker) + " " + (worker == main)); // out: true false
	}

	static function mutex():Void {
		final mutex:Mutex = new Mutex();
		final finished:Lock = new Lock();
		var total:Int = 0;
		for (_ in 0...4) {
			Thread.create(() -> {
				for (_ in 0...25) {
					mutex.acquire();
					mutex.acquire();
					final before:Int = total;
					Sys.sleep(0);
					mutex.release();
					total = before + 1;
					mutex.release();
				}
				finished.release();
			});
		}
		for (_ in 0...4) {
			finished.wait();
		}
		Sys.println(total); // out: 100
		Sys.println(finished.wait(0) + " " + finished.wait(0.001)); // out: false false

		mutex.acquire();
		final answer:Deque<Bool> = new Deque();
		Thread.create(() -> answer.add(mutex.tryAcquire()));
		Sys.println(answer.pop(true) + " " + mutex.tryAcquire()); // out: false true
	}

	/** Neither thread blocks, so only the time slice lets them both go on. **/
	static function slices():Void {
		var started:Bool = false;
		final gate:Lock = new Lock();
		final task:Task<Bool> = Async.start(() -> gate.wait());
		gate.release();
		Thread.create(() -> {
			started = true;
			while (!stop) {}
			Sys.sleep(0.001);
			started = false;
		});
		while (!started) {}
		stop = true;
		while (started) {}
		// A slice does not let in the thread's own tasks.
		Sys.println(task.done); // out: false
		task.await();
	}

	static function deque():Void {
		final deque:Deque<Null<Int>> = new Deque();
		deque.add(1);
		deque.push(2);
		deque.add(null);
		deque.add(3);
		Sys.println([for (_ in 0...5) Std.string(deque.pop(false))].join(" ")); // out: 2 1 null 3 null
		deque.push(4);
		deque.add(5);
		Sys.println(deque.pop(true) + " " + deque.pop(true)); // out: 4 5
	}

	static function locals():Void {
		final local:Tls<String> = new Tls();
		final seen:Deque<String> = new Deque();
		local.value = "main";
		Thread.create(() -> {
			seen.add(Std.string(local.value));
			local.value = "worker";
			seen.add(Async.start(() -> local.value).await());
		});
		Sys.println(seen.pop(true) + " " + seen.pop(true) + " " + local.value); // out: null worker main
	}

	static function condition():Void {
		final condition:Condition = new Condition();
		final arrived:Semaphore = new Semaphore(0);
		var open:Bool = false;
		for (_ in 0...3) {
			Thread.create(() -> {
				condition.acquire();
				arrived.release();
				while (!open) {
					condition.wait();
				}
				condition.release();
				arrived.release();
			});
		}
		for (_ in 0...3) {
			arrived.acquire();
		}
		Sys.println(arrived.tryAcquire()); // out: false
		condition.acquire();
		open = true;
		condition.broadcast();
		condition.release();
		for (_ in 0...3) {
			arrived.acquire();
		}
	}

	static function events():Void {
		final log:Deque<String> = new Deque();
		Thread.create(() -> {
			try {
				Thread.current().events;
			} catch (_:NoEventLoopException) {
				log.add("no loop");
			}
			Thread.runWithEventLoop(() -> haxe.Timer.delay(() -> log.add("timer"), 1));
			log.add("returned");
		});
		Sys.println([for (_ in 0...3) log.pop(true)].join(", ")); // out: no loop, timer, returned
	}

	static function pool():Void {
		final pool:FixedThreadPool = new FixedThreadPool(2);
		final squares:Deque<Int> = new Deque();
		for (i in 1...5) {
			pool.run(() -> squares.add(i * i));
		}
		var sum:Int = 0;
		for (_ in 1...5) {
			sum += squares.pop(true);
		}
		pool.shutdown();
		Sys.println(sum); // out: 30
		// out: done
	}
}
