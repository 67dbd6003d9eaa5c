// The parts of std that run unchanged on Tenon's strings, bytes, maps and reflection.
import haxe.Serializer;
import haxe.Unserializer;
import haxe.crypto.*;
import haxe.ds.Option;
import haxe.io.Bytes;

class StdFormats {
	static function xml():Void {
		final root:Xml = Xml.parse('<a k="1 &amp; 2"><b>é&#x3A9;</b><![CDATA[<c>]]><!-- d --></a>').firstElement();
		Sys.println(root.get("k") + " " + new haxe.xml.Access(root).node.b.innerData); // out: 1 & 2 éΩ
		root.addChild(Xml.createElement("e"));
		Sys.println(root); // out: <a k="1 &amp; 2"><b>éΩ</b><![CDATA[<c>]]><!-- d --><e/></a>
	}

	static function serializer():Void {
		Sys.println(Serializer.run({a: ([1, 2.5, null, null, "é"] : Array<Dynamic>)})); // out: oy1:aai1d2.5u2y6:%C3%A9hg
		final copy:Dynamic = Unserializer.run(Serializer.run({
			names: ["one" => 1],
			numbers: [2 => "two"],
			option: Some(Math.NEGATIVE_INFINITY),
			bytes: Bytes.ofHex("00ff10"),
			date: Date.fromTime(1e12),
			account: new Account("Ada", 1.5)
		}));
		Sys.println((copy.names : Map<String, Int>)["one"] + " " + (copy.numbers : Map<Int, String>)[2] + " " + copy.option); // out: 1 two Some(-Infinity)
		Sys.println((copy.bytes : Bytes).toHex() + " " + (copy.date : Date).getUTCFullYear()); // out: 00ff10 2001
		Sys.println((copy.account : Account).describe()); // out: Ada has 1.5
	}

	// The digests are the standards' own examples.
	static function crypto():Void {
		Sys.println(Md5.encode("abc")); // out: 900150983cd24fb0d6963f7d28e17f72
		Sys.println(Sha1.encode("abc")); // out: a9993e364706816aba3e25717850c26c9cd0d89d
		Sys.println(Sha224.encode("abc")); // out: 23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7
		Sys.println(Sha256.make(Bytes.ofString("abc")).toHex()); // out: ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
		Sys.println(new Hmac(MD5).make(Bytes.ofString("Jefe"), Bytes.ofString("what do ya want for nothing?")).toHex());
		// out: 750c783e6ab0b503eaa86e310a5db738
		Sys.println(Base64.encode(Bytes.ofString("fooba")) + " " + Base64.decode("Zm9vYg==")); // out: Zm9vYmE= foob
	}

	static function main():Void {
		xml();
		serializer();
		crypto();
	}
}

private class Account {
	final owner:String;
	final balance:Float;

	public function new(owner:String, balance:Float) {
		this.owner = owner;
		this.balance = balance;
	}

	public function describe():String
		return '$owner has $balance';
}
