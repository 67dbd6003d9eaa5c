package sys;

import tenon.natives.Files;
import tenon.natives.Os;

/** Where each number is in the result of `Files.status`. **/
private enum abstract Status(Int) to Int {
	final Mode;
	final Size;
	final Accessed;
	final Modified;
	final Changed;
	final User;
	final Group;
	final Links;
	final Device;
	final Node;
	final SpecialDevice;
}

class FileSystem {
	static inline final TYPE_BITS:Int = 0xF000;
	static inline final DIRECTORY_TYPE:Int = 0x4000;

	public static function exists(path:String):Bool {
		return Files.exists(path);
	}

	public static function rename(path:String, newPath:String):Void {
		Files.rename(path, newPath);
	}

	public static function stat(path:String):FileStat {
		final status:Array<Float> = Files.status(path);
		return {
			gid: Std.int(status[Group]),
			uid: Std.int(status[User]),
			atime: Date.fromTime(1000 * status[Accessed]),
			mtime: Date.fromTime(1000 * status[Modified]),
			ctime: Date.fromTime(1000 * status[Changed]),
			size: Std.int(status[Size]),
			dev: Std.int(status[Device]),
			ino: Std.int(status[Node]),
			nlink: Std.int(status[Links]),
			rdev: Std.int(status[SpecialDevice]),
			mode: Std.int(status[Mode])
		};
	}

	public static function fullPath(relPath:String):String {
		return Os.realPath(relPath);
	}

	public static function absolutePath(relPath:String):String {
		return haxe.io.Path.isAbsolute(relPath) ? relPath : haxe.io.Path.join([Sys.getCwd(), relPath]);
	}

	public static function isDirectory(path:String):Bool {
		return Std.int(Files.status(path)[Mode]) & TYPE_BITS == DIRECTORY_TYPE;
	}

	public static function createDirectory(path:String):Void {
		Files.createDirectory(path);
	}

	public static function deleteFile(path:String):Void {
		Files.remove(path);
	}

	public static function deleteDirectory(path:String):Void {
		Files.removeDirectory(path);
	}

	public static function readDirectory(path:String):Array<String> {
		return Files.listDirectory(path);
	}
}
