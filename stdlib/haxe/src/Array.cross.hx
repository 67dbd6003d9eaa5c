import haxe.iterators.ArrayIterator;
import haxe.iterators.ArrayKeyValueIterator;
import tenon.natives.Arrays;
import tenon.natives.Text;

/**
	The methods of the runtime's arrays. Those that touch single elements are inline, so that each
	use is compiled for its own kind of element.
**/
@:keep
@:tenon.represents("array")
class Array<T> {
	public var length(default, null):Int;

	public function new() {}

	public function concat(a:Array<T>):Array<T>
		return Arrays.concat(this, a);

	public function join(sep:String):String {
		final joined:Null<String> = Text.join(this, sep);
		return joined != null ? joined : Text.join([for (element in this) Std.string(element)], sep);
	}

	@:runtime public inline function pop():Null<T> {
		return if (length == 0) {
			null;
		} else {
			final last:T = this[length - 1];
			Arrays.drop(this);
			last;
		}
	}

	@:runtime public inline function push(x:T):Int {
		this[length] = x;
		return length;
	}

	public function reverse():Void
		Arrays.reverse(this);

	@:runtime public inline function shift():Null<T> {
		return if (length == 0) {
			null;
		} else {
			final first:T = this[0];
			Arrays.remove(this, 0, 1);
			first;
		}
	}

	public function slice(pos:Int, ?end:Int):Array<T> {
		final from:Int = position(pos, length);
		final to:Int = end == null ? length : position(end, length);
		return Arrays.slice(this, from, to < from ? from : to);
	}

	public function sort(f:T->T->Int):Void
		tenon.MergeSort.sort(this, f);

	public function splice(pos:Int, len:Int):Array<T> {
		final from:Int = position(pos, length);
		final to:Int = len < 0 ? from : len < length - from ? from + len : length;
		final removed:Array<T> = Arrays.slice(this, from, to);
		Arrays.remove(this, from, to);
		return removed;
	}

	public function toString():String
		return "[" + join(",") + "]";

	public function unshift(x:T):Void
		insert(0, x);

	public function insert(pos:Int, x:T):Void {
		final at:Int = position(pos, length);
		Arrays.insert(this, at, 1);
		this[at] = x;
	}

	public function remove(x:T):Bool {
		final at:Int = Arrays.find(this, x, 0);
		if (at >= 0)
			Arrays.remove(this, at, at + 1);
		return at >= 0;
	}

	@:pure public function contains(x:T):Bool
		return Arrays.find(this, x, 0) >= 0;

	public function indexOf(x:T, ?fromIndex:Int):Int
		return Arrays.find(this, x, fromIndex == null ? 0 : position(fromIndex, length));

	public function lastIndexOf(x:T, ?fromIndex:Int):Int {
		var at:Int = fromIndex == null || fromIndex >= length ? length - 1 : fromIndex < 0 ? length + fromIndex : fromIndex;
		while (at >= 0 && this[at] != x)
			at--;
		return at < 0 ? -1 : at;
	}

	public function copy():Array<T>
		return Arrays.slice(this, 0, length);

	@:runtime public inline function iterator():ArrayIterator<T>
		return new ArrayIterator(this);

	@:pure @:runtime public inline function keyValueIterator():ArrayKeyValueIterator<T>
		return new ArrayKeyValueIterator(this);

	@:runtime public inline function map<S>(f:T->S):Array<S> {
		final mapped:Array<S> = [];
		Arrays.resize(mapped, length);
		for (i in 0...length)
			mapped[i] = f(this[i]);
		return mapped;
	}

	@:runtime public inline function filter(f:T->Bool):Array<T>
		return [for (element in this) if (f(element)) element];

	public function resize(len:Int):Void
		Arrays.resize(this, len < 0 ? 0 : len);

	/** An index that counts from the end if it is negative, brought within the array. **/
	static function position(index:Int, length:Int):Int
		return index > length ? length : index >= 0 ? index : index < -length ? 0 : length + index;
}
