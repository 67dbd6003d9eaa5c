package tenon.natives;

import haxe.io.BytesData;
import tenon.natives.Os.Stream;

/** The natives for IPv4. An address has its first number in its lowest byte. **/
extern class Sockets {
	@:tenon.native("socket.open") static function open(datagrams:Bool):Stream;
	@:tenon.native("socket.connect") static function connect(socket:Stream, address:Int, port:Int):Bool;
	@:tenon.native("socket.bind") static function bind(socket:Stream, address:Int, port:Int):Void;
	@:tenon.native("socket.listen") static function listen(socket:Stream, backlog:Int):Void;
	@:tenon.native("socket.accept") static function accept(socket:Stream):Null<Stream>;
	@:tenon.native("socket.shut_down") static function shutDown(socket:Stream, reading:Bool, writing:Bool):Void;
	@:tenon.native("socket.endpoint") static function endpoint(socket:Stream, remote:Bool):Null<Array<Int>>;
	@:tenon.native("socket.set_option") static function setOption(socket:Stream, name:String, on:Bool):Void;
	@:tenon.native("socket.send_to") static function sendTo(socket:Stream, bytes:BytesData, start:Int, count:Int, address:Int, port:Int):Int;
	@:tenon.native("socket.receive_from") static function receiveFrom(socket:Stream, bytes:BytesData, start:Int, count:Int):Null<Array<Int>>;

	@:tenon.native("host.address") static function addressOf(name:String):Int;
	@:tenon.native("host.name") static function nameOf(address:Int):String;
	@:tenon.native("host.local_name") static function localName():String;
}
