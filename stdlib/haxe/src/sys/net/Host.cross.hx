package sys.net;

import tenon.natives.Sockets;

class Host {
	public var host(default, null):String;
	public var ip(default, null):Int;

	public function new(name:String):Void {
		host = name;
		ip = Sockets.addressOf(name);
	}

	public function toString():String {
		return format(ip);
	}

	public function reverse():String {
		return Sockets.nameOf(ip);
	}

	public static function localhost():String {
		return Sockets.localName();
	}

	@:allow(sys.net.Socket)
	static function format(ip:Int):String {
		return '${ip & 0xFF}.${ip >> 8 & 0xFF}.${ip >> 16 & 0xFF}.${ip >>> 24}';
	}
}
