import haxe.Int64;
import haxe.io.Bytes;
import haxe.io.BytesBuffer;
import haxe.io.BytesInput;

class ByteArrays {
	static function main():Void {
		final bytes:Bytes = Bytes.alloc(8);
		bytes.set(0, 0x1FF);
		bytes.setUInt16(1, 0xABCD);
		bytes.setInt32(3, -2);
		Sys.println(bytes.toHex()); // out: ffcdabfeffffff00
		Sys.println([bytes.get(0), bytes.getUInt16(1), bytes.getInt32(3)]); // out: [255,43981,-2]
		bytes.blit(1, bytes, 0, 4);
		bytes.fill(6, 2, 0x111);
		Sys.println(bytes.toHex()); // out: ffffcdabfeff1111
		bytes.setDouble(0, -2.5);
		Sys.println(bytes.toHex() + " " + bytes.getDouble(0)); // out: 00000000000004c0 -2.5
		bytes.setInt64(0, Int64.make(1, -1));
		Sys.println(bytes.toHex() + " " + Int64.toStr(bytes.getInt64(0))); // out: ffffffff01000000 8589934591

		for (range in [[-1, 1], [0, -1], [8, 1], [1, 0x7FFFFFFF]]) {
			try {
				bytes.sub(range[0], range[1]);
			} catch (e:haxe.io.Error) {
				Sys.print(e == OutsideBounds ? "x" : "?");
			}
		}
		Sys.println(""); // out: xxxx

		final low:Bytes = Bytes.ofHex("7F");
		Sys.println([for (hex in ["7f", "80", "7f00", ""]) low.compare(Bytes.ofHex(hex))]); // out: [0,-1,-1,1]

		Sys.println(Bytes.ofString("aé€😀").toHex()); // out: 61c3a9e282acf09f9880
		Sys.println(Bytes.ofString("a€", RawNative).toHex()); // out: 6100ac20
		Sys.println(Bytes.ofHex("ff6100ac20").getString(1, 4, RawNative)); // out: a€
		Sys.println([for (code in StringTools.iterator(Bytes.ofHex("6100ffc3a9").toString())) code]); // out: [97,0,65533,233]
		Sys.println(Bytes.ofString(String.fromCharCode(0xD800)).toHex()); // out: efbfbd

		Bytes.ofData(bytes.getData()).set(0, 9);
		Sys.println(bytes.get(0) + " " + Bytes.ofData([1, 258]).toHex()); // out: 9 0102

		final buffer:BytesBuffer = new BytesBuffer();
		buffer.addByte(300);
		buffer.addString("é");
		buffer.addInt32(0x01020304);
		buffer.addBytes(bytes, 3, 2);
		final built:Bytes = buffer.getBytes();
		Sys.println(built.toHex()); // out: 2cc3a904030201ff01
		Sys.println(new BytesInput(built, 1).readString(2)); // out: é
	}
}
