import haxe.crypto.Adler32;
import haxe.crypto.Crc32;
import haxe.io.Bytes;
import haxe.io.BytesBuffer;
import haxe.io.BytesInput;
import haxe.io.BytesOutput;
import haxe.zip.*;

class Compression {
	static function attempt(action:() -> Dynamic):Void
		Sys.println(try action() catch (message:String) message);

	/** Feeds the stream all of `input`, and takes seven bytes at a time. **/
	static function trickle(execute:(Bytes, Int, Bytes, Int) -> {done: Bool, read: Int, write: Int}, input:Bytes):Bytes {
		final all:BytesBuffer = new BytesBuffer();
		final piece:Bytes = Bytes.alloc(7);
		var read:Int = 0;
		while (true) {
			final step:{done:Bool, read:Int, write:Int} = execute(input, read, piece, 0);
			read += step.read;
			all.addBytes(piece, 0, step.write);
			if (step.done)
				return all.getBytes();
		}
	}

	static function checksums():Void {
		final digits:Bytes = Bytes.ofString("123456789");
		final crc:Crc32 = new Crc32();
		crc.byte("1".code);
		crc.update(digits, 1, 7);
		crc.byte("9".code);
		Sys.println(StringTools.hex(Crc32.make(digits)) + " " + StringTools.hex(crc.get())); // out: CBF43926 CBF43926

		final adler:Adler32 = new Adler32();
		adler.update(Bytes.ofString("abc"), 0, 3);
		Sys.println(adler + " " + adler.equals(Adler32.read(new BytesInput(Bytes.ofHex("024d0127"))))); // out: 0000024D00000127 true
	}

	static function streams(text:Bytes):Void {
		final packed:Bytes = Compress.run(text, 9);
		Sys.println(packed.length < text.length / 10 && Uncompress.run(packed).compare(text) == 0); // out: true
		Sys.println(InflateImpl.run(new BytesInput(packed)).compare(text)); // out: 0
		Sys.println(Uncompress.run(Compress.run(Bytes.alloc(0), 1)).length); // out: 0

		final deflater:Compress = new Compress(6);
		deflater.setFlushMode(FINISH);
		Sys.println(trickle(new Uncompress().execute, trickle(deflater.execute, text)).compare(text)); // out: 0
		deflater.close();
		deflater.close();

		attempt(() -> deflater.execute(text, 0, packed, 0)); // out: Cannot compress: the stream is closed.
		attempt(() -> new Compress(10)); // out: Cannot compress: bad level or window size.
		attempt(() -> Uncompress.run(text)); // out: Cannot uncompress: incorrect header check.
		attempt(() -> Uncompress.run(packed.sub(0, packed.length - 1))); // out: The compressed data ends too soon.
	}

	static function archive(text:Bytes):Void {
		final entry:Entry = {
			fileName: "dir/a.txt",
			fileSize: text.length,
			fileTime: new Date(2020, 4, 17, 10, 20, 30),
			compressed: false,
			dataSize: text.length,
			data: text,
			crc32: Crc32.make(text)
		};
		Tools.compress(entry, 6);
		final entries:List<Entry> = new List();
		entries.add(entry);
		final output:BytesOutput = new BytesOutput();
		new Writer(output).write(entries);
		for (read in Reader.readZip(new BytesInput(output.getBytes())))
			Sys.println('${read.fileName} ${read.fileTime} ${Reader.unzip(read).compare(text)}'); // out: dir/a.txt 2020-05-17 10:20:30 0
	}

	static function main():Void {
		final text:Bytes = Bytes.ofString([for (i in 0...200) 'line ${i % 5}'].join("\n"));
		checksums();
		streams(text);
		archive(text);
	}
}
