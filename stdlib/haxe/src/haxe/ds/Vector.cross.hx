package haxe.ds;

import tenon.natives.Arrays;

/** An array whose length is set once. What makes one is inline, to give it the right kind of element. **/
abstract Vector<T>(Array<T>) {
	public var length(get, never):Int;

	#if (haxe >= version("4.3.0"))
	extern overload public inline function new(length:Int, defaultValue:T) {
		this = [];
		this.resize(length);
		fill(defaultValue);
	}

	public inline function fill(value:T):Void
		Arrays.fill(this, 0, this.length, value);
	#end

	#if (haxe >= version("4.3.0")) extern overload #end
	public inline function new(length:Int) {
		this = [];
		this.resize(length);
	}

	inline function get_length():Int
		return this.length;

	@:op([]) public inline function get(index:Int):T
		return this[index];

	@:op([]) public inline function set(index:Int, val:T):T
		return this[index] = val;

	public static inline function blit<T>(src:Vector<T>, srcPos:Int, dest:Vector<T>, destPos:Int, len:Int):Void
		Arrays.copy(dest.toData(), destPos, src.toData(), srcPos, srcPos + len);

	public inline function toArray():Array<T>
		return this.copy();

	public inline function toData():Array<T>
		return this;

	public static inline function fromData<T>(data:Array<T>):Vector<T>
		return cast data;

	public static inline function fromArrayCopy<T>(array:Array<T>):Vector<T>
		return fromData(array.copy());

	public inline function copy<T>():Vector<T>
		return cast this.copy();

	public inline function join<T>(sep:String):String
		return this.join(sep);

	public inline function map<S>(f:T->S):Vector<S>
		return fromData(this.map(f));

	public inline function sort(f:T->T->Int):Void
		this.sort(f);
}
