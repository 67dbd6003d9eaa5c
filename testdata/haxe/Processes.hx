import haxe.io.Bytes;
import sys.io.Process;
import tenon.Async;

class Processes {
	static function main():Void {
		environment();
		commands();
		pipes();
		standardStreams();
		Sys.exit(3); // exit: 3
	}

	static function outputOf(command:String, ?args:Array<String>):String {
		final process:Process = new Process(command, args);
		final text:String = process.stdout.readAll().toString();
		process.exitCode();
		process.close();
		return text;
	}

	static function environment():Void {
		Sys.putEnv("TENON_TEST", "a=é");
		Sys.println(Sys.getEnv("TENON_TEST") + " " + Sys.environment()["TENON_TEST"]); // out: a=é a=é
		Sys.println(outputOf("printf %s \"$TENON_TEST\"")); // out: a=é
		Sys.putEnv("TENON_TEST", null);
		Sys.println(Sys.getEnv("TENON_TEST")); // out: null
	}

	static function commands():Void {
		Sys.println(Sys.command("exit 7") + " " + Sys.command("true", [])); // out: 7 0
		// A list of arguments means nothing to a shell.
		Sys.println(outputOf("printf", ["[%s]", "a b", "$HOME;*", ""])); // out: [a b][$HOME;*][]
		Sys.println(Sys.command("/no/such/program", [])); // out: 127
		// err: Cannot run '/no/such/program': No such file or directory.

		final failing:Process = new Process("echo oops >&2; exit 2");
		Sys.println(failing.stderr.readLine() + " " + failing.exitCode() + " " + failing.exitCode(false)); // out: oops 2 2
		failing.close();

		final waiting:Process = new Process("cat", []);
		Sys.println(waiting.exitCode(false) + " " + (waiting.getPid() > 0)); // out: null true
		waiting.kill();
		Sys.println(waiting.exitCode()); // out: 137
		try {
			waiting.stdin.writeString("anyone?");
		} catch (message:String) {
			Sys.println(message); // out: Cannot write: Broken pipe.
		}
		waiting.close();
	}

	/** More than the pipes hold, so the writer has to let the reader run. **/
	static function pipes():Void {
		final cat:Process = new Process("cat", []);
		final reader:Task<Int> = Async.start(() -> cat.stdout.readAll().length);
		cat.stdin.write(Bytes.alloc(500000));
		cat.stdin.close();
		Sys.println(reader.await() + " " + cat.exitCode()); // out: 500000 0
		cat.close();
	}

	static function standardStreams():Void {
		Sys.print("in ");
		Sys.stdout().writeString("order");
		Sys.stdout().writeByte("\n".code); // out: in order
		Sys.stdout().flush();
		Sys.stderr().writeString("aside\n"); // err: aside
	}
}
