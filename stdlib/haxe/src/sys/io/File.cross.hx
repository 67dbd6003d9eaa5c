package sys.io;

import haxe.io.Bytes;
import tenon.natives.Files;

/** Text and binary files are the same here, so `binary` has no effect. **/
class File {
	public static function getContent(path:String):String {
		return getBytes(path).toString();
	}

	public static function saveContent(path:String, content:String):Void {
		saveBytes(path, Bytes.ofString(content));
	}

	public static function getBytes(path:String):Bytes {
		final file:FileInput = read(path);
		final bytes:Bytes = file.readAll();
		file.close();
		return bytes;
	}

	public static function saveBytes(path:String, bytes:Bytes):Void {
		final file:FileOutput = write(path);
		file.write(bytes);
		file.close();
	}

	public static function read(path:String, binary:Bool = true):FileInput {
		return new FileInput(Files.open(path, "read"));
	}

	public static function write(path:String, binary:Bool = true):FileOutput {
		return new FileOutput(Files.open(path, "write"));
	}

	public static function append(path:String, binary:Bool = true):FileOutput {
		return new FileOutput(Files.open(path, "append"));
	}

	public static function update(path:String, binary:Bool = true):FileOutput {
		return new FileOutput(Files.open(path, "update"));
	}

	public static function copy(srcPath:String, dstPath:String):Void {
		Files.copy(srcPath, dstPath);
	}
}
