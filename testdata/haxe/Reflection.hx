@version(2, "b") enum Light {
	@bright On(level:Int);
	Off;
}

class Base {
	public var id = 1;
	public var double(get, never):Int;

	function get_double() return 2 * id;
	public function new() {}
	public function reset() id = 0;
}

@author("x") class Item extends Base {
	public static var made = 0;

	public var label:String;

	public function new(label = "plain") { super(); this.label = label; made++; }
	public static function twice(n:Int) return 2 * n;
	public dynamic function hook() return label;
}

class Reflection {
	static function main() {
		final item:Item = Type.createInstance(Type.resolveClass("Item"), []);
		Sys.println([item.label, item.hook(), Type.getClassName(Type.getSuperClass(Type.getClass(item)))]); // out: [plain,plain,Base]
		Sys.println(Type.createEmptyInstance(Item).id + " " + Item.made); // out: 0 1
		Sys.println([Reflect.getProperty(item, "double"), Reflect.field(item, "double")]); // out: [2,null]
		Sys.println(Reflect.callMethod(item, Reflect.field(item, "reset"), []) == null && (item : Dynamic).reset() == null); // out: true
		Sys.println(Type.getClassFields(Item)); // out: [made,twice]
		final type:Dynamic = Item;
		type.made += type.twice(20);
		Sys.println(Item.made); // out: 41

		Sys.println([Type.createEnum(Light, "On", [3]), Type.createEnumIndex(Light, 1)]); // out: [On(3),Off]
		Sys.println([On(1).equals(On(1)), On(1).equals(On(2)), Type.getEnum(Off) == Light]); // out: [true,false,true]
		Sys.println(([null, 1, 1.5, true, {}, main, "", Off] : Array<Dynamic>).map(Type.typeof)); // out: [TNull,TInt,TFloat,TBool,TObject,TFunction,TClass(String),TEnum(Light)]
		Sys.println([haxe.rtti.Meta.getType(Item), haxe.rtti.Meta.getType(Light)]); // out: [{author: [x]},{version: [2,b]}]
		Sys.println(haxe.rtti.Meta.getFields(Light)); // out: {On: {bright: null}}

		final point:Dynamic = {x: 1, y: 2, z: 3};
		final copy = Reflect.copy(point);
		Reflect.deleteField(point, "y");
		point.w = point.y;
		Sys.println('$point $copy'); // out: {x: 1, z: 3, w: null} {x: 1, y: 2, z: 3}
		final loose = point.x;
		Sys.println("x is " + loose); // out: x is 1

		final order:Dynamic = {price: 2.5};
		final price = order.price, whole:Int = order.price;
		order.price++;
		Sys.println([order.price * 3, price + 1, whole + 1]); // out: [10.5,3.5,3]

		// More names than the runtime gives shapes to.
		final large = new haxe.DynamicAccess<Int>();
		for (i in 0...300) large['k$i'] = i;
		for (i in 0...100) large.remove('k${3 * i}');
		(large : Dynamic).k299 += 1;
		Sys.println([large.keys().length, large["k1"], large["k3"], large["k299"], (large : Dynamic).k298]); // out: [200,1,null,300,298]

		// More orders of names than that, too.
		final set = new haxe.DynamicAccess<Bool>();
		var seed = 1, bits = 0;
		for (_ in 0...3000) {
			final n = ((seed = seed * 1103515245 + 12345) >>> 16) % 24;
			if (!set.remove('k$n')) set['k$n'] = true;
			bits ^= 1 << n;
		}
		for (key in set.keys()) bits ^= 1 << Std.parseInt(key.substr(1));
		Sys.println(bits); // out: 0

		final list:Dynamic = [3, 1];
		list.push(2);
		list[0] *= 2;
		Sys.println([list, list.length, ("abc" : Dynamic).substr(1)]); // out: [[6,1,2],3,bc]
		Sys.println(Reflect.makeVarArgs(all -> all.length)(1, 2, 3)); // out: 3
		point.x = point;
		Sys.println(point); // out: {x: ..., z: 3, w: null}
	}
}
