package sys.thread;

import tenon.natives.Fibers;
import tenon.natives.Os;

private class Link<T> {
	public final value:T;
	public var next:Null<Link<T>>;

	public function new(value:T) {
		this.value = value;
	}
}

/**
	Threads are switched only at calls and in loops. There are none among the
	statements that change the list, so it needs no mutex.
**/
class Deque<T> {
	/** One for each link that no `pop` has claimed. **/
	final permits:Permits = Fibers.newPermits(0);

	var first:Null<Link<T>>;
	var last:Null<Link<T>>;

	public function new():Void {}

	public function add(i:T):Void {
		final link:Link<T> = new Link(i);
		if (last == null) {
			first = link;
		} else {
			last.next = link;
		}
		last = link;
		Fibers.release(permits);
	}

	public function push(i:T):Void {
		final link:Link<T> = new Link(i);
		link.next = first;
		first = link;
		if (last == null) {
			last = link;
		}
		Fibers.release(permits);
	}

	public function pop(block:Bool):Null<T> {
		if (!Fibers.acquire(permits, block ? Os.FOREVER : 0)) {
			return null;
		}
		final link:Link<T> = first;
		first = link.next;
		if (first == null) {
			last = null;
		}
		return link.value;
	}
}
