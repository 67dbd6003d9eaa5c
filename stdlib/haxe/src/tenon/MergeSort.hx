package tenon;

import tenon.natives.Arrays;

/** The stable sort of arrays. It is written in Haxe so that the optimizer can inline comparisons. **/
class MergeSort {
	/** Up to this length, insertion is faster than merging. **/
	static inline final SHORT:Int = 6;

	/** If `compare` throws, the array is left as it was. **/
	public static function sort<T>(array:Array<T>, compare:T->T->Int):Void {
		final length:Int = array.length;
		final sorted:Array<T> = array.copy();
		sortRange(sorted, length > SHORT ? array.copy() : null, 0, length, compare);
		Arrays.copy(array, 0, sorted, 0, length);
	}

	/** Both arrays start with the same range. Each level merges from one into the other. **/
	static function sortRange<T>(target:Array<T>, spare:Array<T>, from:Int, to:Int, compare:T->T->Int):Void {
		if (to - from <= SHORT) {
			for (next in from + 1...to) {
				final element:T = target[next];
				var at:Int = next;
				while (at > from && compare(target[at - 1], element) > 0) {
					target[at] = target[at - 1];
					at--;
				}
				target[at] = element;
			}
			return;
		}
		final middle:Int = (from + to) >>> 1;
		sortRange(spare, target, from, middle, compare);
		sortRange(spare, target, middle, to, compare);
		var left:Int = from, right:Int = middle, out:Int = from;
		// Halves that are in order already cost one comparison.
		if (compare(spare[middle - 1], spare[middle]) > 0) {
			while (left < middle && right < to)
				target[out++] = spare[compare(spare[left], spare[right]) > 0 ? right++ : left++];
		}
		while (left < middle)
			target[out++] = spare[left++];
		while (right < to)
			target[out++] = spare[right++];
	}
}
