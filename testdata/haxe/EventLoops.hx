import haxe.MainLoop;
import haxe.Timer;
import sys.thread.Lock;

class EventLoops {
	static function main():Void {
		var ticks:Int = 0;
		final timer:Timer = new Timer(1);
		timer.run = () -> {
			Sys.println('tick ${++ticks}');
			if (ticks == 2) {
				timer.stop();
				frames();
			}
		};
		Sys.println("main ends first"); // out: main ends first
		// out: tick 1
		// out: tick 2
	}

	static function frames():Void {
		final finished:Lock = new Lock();
		var count:Int = 0;
		var event:Null<MainEvent> = null;
		event = MainLoop.add(() -> {
			Sys.println('frame ${++count}');
			// out: frame 1
			// out: frame 2
			if (count == 2) {
				event.stop();
				finished.release();
			}
		});
		MainLoop.addThread(() -> {
			finished.wait();
			MainLoop.runInMainThread(() -> Sys.println("back in main")); // out: back in main
		});
	}
}
