class_name Search
extends RefCounted
## Chooses the counts to run, to find the largest that fits a frame.

const BUDGET := 16.0  ## Milliseconds.
const NEAR := 0.95
const MAX_RUNS := 6

var count: int  ## The next to run.
var best := 0  ## The largest that has been run and has fitted.
var best_milliseconds := 0.0
var best_remark := ""

var _runs := 0


func _init(guess: int) -> void:
	count = guess


func is_done() -> bool:
	return best_milliseconds >= BUDGET * NEAR or _runs >= (MAX_RUNS if best > 0 else 2 * MAX_RUNS)


## Takes the result of running [member count]. One that was too slow sets no bound: it may be noise.
func add(milliseconds: float, remark: String) -> void:
	_runs += 1
	if milliseconds <= BUDGET:
		best = count
		best_milliseconds = milliseconds
		best_remark = remark
	var next := count * BUDGET * sqrt(NEAR) / milliseconds
	if next <= best:
		next = sqrt(best * count)
	count = maxi(snappedi(next, 10), 100)
