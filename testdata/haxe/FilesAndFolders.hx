import haxe.io.Bytes;
import haxe.io.Eof;
import sys.FileSystem;
import sys.io.File;
import sys.io.FileInput;
import sys.io.FileOutput;

class FilesAndFolders {
	static function main():Void {
		final temporary:Null<String> = Sys.getEnv("TEST_TMPDIR");
		final root:String = (temporary == null ? "/tmp" : temporary) + "/files-" + Std.random(1 << 30);
		FileSystem.createDirectory('$root/a/b');
		contents('$root/é.txt');
		lines('$root/lines');
		positions('$root/digits');
		large('$root/large');
		folders(root);
	}

	/** The reason, without the path. **/
	static function failure(action:() -> Void):String {
		try {
			action();
			return "no failure";
		} catch (message:String) {
			return message.split(": ").pop();
		}
	}

	static function contents(path:String):Void {
		File.saveContent(path, "π≈3");
		Sys.println(File.getContent(path) + " " + FileSystem.stat(path).size); // out: π≈3 6
		final appended:FileOutput = File.append(path);
		appended.writeString(".14");
		appended.close();
		Sys.println(File.getContent(path)); // out: π≈3.14
		Sys.println(failure(() -> appended.writeByte(0))); // out: The stream is closed.
		File.saveBytes(path, Bytes.ofHex("00ff80"));
		Sys.println(File.getBytes(path).toHex()); // out: 00ff80
		File.saveContent(path, "");
		Sys.println(File.getBytes(path).length); // out: 0
	}

	static function lines(path:String):Void {
		File.saveContent(path, "one\r\n\ntwo\nlast");
		final file:FileInput = File.read(path);
		Sys.println([for (_ in 0...4) file.readLine()].join("|")); // out: one||two|last
		try {
			file.readLine();
		} catch (_:Eof) {
			Sys.println(file.eof()); // out: true
		}
		file.close();
	}

	static function positions(path:String):Void {
		File.saveContent(path, "0123456789");
		final output:FileOutput = File.update(path);
		output.seek(2, SeekBegin);
		output.writeString("a");
		output.writeString("b");
		Sys.println(output.tell()); // out: 4
		output.seek(-1, SeekEnd);
		output.writeByte("z".code);
		output.close();

		final input:FileInput = File.read(path);
		Sys.println(input.readString(3) + " " + input.tell()); // out: 01a 3
		input.seek(2, SeekCur);
		Sys.println(input.readAll().toString()); // out: 5678z
		input.seek(0, SeekBegin);
		Sys.println(input.eof() + " " + input.readByte()); // out: false 48
		Sys.println(failure(() -> input.seek(-1, SeekBegin))); // out: Invalid argument.
		try {
			input.readBytes(Bytes.alloc(2), 1, 2);
		} catch (error:haxe.io.Error) {
			Sys.println(error); // out: OutsideBounds
		}
		input.close();
	}

	/** Longer than the buffers. **/
	static function large(path:String):Void {
		final output:FileOutput = File.write(path);
		for (i in 0...5000) {
			output.writeInt32(i);
		}
		output.write(Bytes.alloc(40000));
		output.writeInt32(-1);
		output.close();
		final input:FileInput = File.read(path);
		var sum:Int = 0;
		for (_ in 0...5000) {
			sum += input.readInt32();
		}
		Sys.println(sum + " " + input.read(40000).length + " " + input.readInt32()); // out: 12497500 40000 -1
		input.close();
	}

	static function folders(root:String):Void {
		File.copy('$root/digits', '$root/a/copy');
		FileSystem.rename('$root/a/copy', '$root/a/moved');
		Sys.println(FileSystem.readDirectory('$root/a').join(" ") + " " + File.getContent('$root/a/moved')); // out: b moved 01ab45678z
		Sys.println(FileSystem.isDirectory('$root/a') + " " + FileSystem.isDirectory('$root/a/moved')); // out: true false
		Sys.println(FileSystem.fullPath('$root/a/b/..') == FileSystem.fullPath(root) + "/a"); // out: true

		final before:String = Sys.getCwd();
		Sys.setCwd('$root/a');
		Sys.println(FileSystem.exists("moved") + " " + (FileSystem.absolutePath("x") == FileSystem.fullPath(".") + "/x")); // out: true true
		Sys.setCwd(before);

		Sys.println(failure(() -> File.getContent('$root/none'))); // out: No such file or directory.
		Sys.println(failure(() -> File.read(root))); // out: Is a directory.
		Sys.println(failure(() -> FileSystem.deleteDirectory(root))); // out: Directory not empty.
		Sys.println(failure(() -> FileSystem.readDirectory('$root/digits'))); // out: Not a directory.
		Sys.println(failure(() -> File.read('$root/digits\x00.txt'))); // out: The system takes no text with a NUL in it.
		remove(root);
		Sys.println(FileSystem.exists(root)); // out: false
	}

	static function remove(path:String):Void {
		if (!FileSystem.isDirectory(path)) {
			return FileSystem.deleteFile(path);
		}
		for (name in FileSystem.readDirectory(path)) {
			remove('$path/$name');
		}
		FileSystem.deleteDirectory(path);
	}
}
