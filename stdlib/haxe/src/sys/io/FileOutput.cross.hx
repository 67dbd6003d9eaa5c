package sys.io;

import tenon.natives.Streams;

class FileOutput extends tenon.io.StreamOutput {
	public function seek(p:Int, pos:FileSeek):Void {
		Streams.seek(stream, p, pos.getIndex());
	}

	public function tell():Int {
		return Std.int(Streams.seek(stream, 0, FileSeek.SeekCur.getIndex()));
	}
}
