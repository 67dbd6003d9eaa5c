package sys.io;

import tenon.io.StreamInput;
import tenon.io.StreamOutput;
import tenon.natives.Os;

class Process {
	public var stdout(default, null):haxe.io.Input;
	public var stderr(default, null):haxe.io.Input;
	public var stdin(default, null):haxe.io.Output;

	final child:Child;

	/** A detached process shares this one's standard streams, and the three fields are null. **/
	public function new(cmd:String, ?args:Array<String>, ?detached:Bool):Void {
		final piped:Bool = detached != true;
		child = tenon.System.spawn(cmd, args, piped);
		if (piped) {
			stdin = new StreamOutput(Os.pipeOf(child, 0));
			stdout = new StreamInput(Os.pipeOf(child, 1));
			stderr = new StreamInput(Os.pipeOf(child, 2));
		}
	}

	public function getPid():Int {
		return Os.idOf(child);
	}

	public function exitCode(block:Bool = true):Null<Int> {
		final status:Int = Os.waitFor(child, block ? Os.FOREVER : 0);
		return status < 0 ? null : status;
	}

	public function close():Void {
		if (stdin != null) {
			stdin.close();
			stdout.close();
			stderr.close();
		}
		// Lets the system forget the process, if it has ended.
		exitCode(false);
	}

	public function kill():Void {
		Os.kill(child);
	}
}
