package tenon.io;

import haxe.io.Input;
import haxe.io.Output;
import tenon.natives.Os;

/** What `Sys.stdin`, `Sys.stdout` and `Sys.stderr` call. **/
class StandardStreams {
	static var stdin:Null<Input>;
	static var stdout:Null<Output>;
	static var stderr:Null<Output>;

	public static function input():Input {
		if (stdin == null) {
			stdin = new StreamInput(System.standardInput());
		}
		return stdin;
	}

	public static function output():Output {
		if (stdout == null) {
			stdout = new StreamOutput(Os.standardStream(1));
		}
		return stdout;
	}

	public static function error():Output {
		if (stderr == null) {
			stderr = new StreamOutput(Os.standardStream(2));
		}
		return stderr;
	}
}
