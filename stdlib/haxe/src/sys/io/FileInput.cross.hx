package sys.io;

import tenon.natives.Streams;

class FileInput extends tenon.io.StreamInput {
	public function seek(p:Int, pos:FileSeek):Void {
		Streams.seek(stream, p, pos.getIndex());
		ended = false;
	}

	public function tell():Int {
		return Std.int(Streams.seek(stream, 0, FileSeek.SeekCur.getIndex()));
	}

	/** As in C, it is true only once a read has met the end. **/
	public function eof():Bool {
		return ended;
	}
}
