class_name ScreeLookJournal
extends RefCounted
## Internal. What the cells showed before they changed, for as long as a snapshot needs to know.
##
## A snapshot holds the page that was begun when it was taken. A change goes on the last page alone,
## so its cost does not depend on how many snapshots there are.

var _pages: Dictionary[int, Dictionary] = {}
var _holders: Dictionary[int, int] = {}
var _first: int = 0
var _last: int = -1


func note(cell: Vector2i, old_look: int) -> void:
	if _pages:
		_pages[_last].get_or_add(cell, old_look)


## Returns the number of a page that is still empty.
func hold() -> int:
	if _pages.is_empty() or not _pages[_last].is_empty():
		_last += 1
		_pages[_last] = {}
		_holders[_last] = 0
	_holders[_last] += 1
	return _last


func release(page: int) -> void:
	_holders[page] -= 1
	while _pages and _holders[_first] == 0:
		_pages.erase(_first)
		_holders.erase(_first)
		_first += 1


## Returns what each cell that has changed since then showed when that page was begun.
func find_looks(page: int) -> Dictionary:
	var looks: Dictionary = {}
	for number: int in range(page, _last + 1):
		looks.merge(_pages[number])
	return looks
