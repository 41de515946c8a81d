import threading

from mootcourt.ui.shared.tasks import Task


def test_long_work_waits_its_turn_and_never_holds_up_quick_work():
    release, began = threading.Event(), threading.Semaphore(0)

    def hold(task):
        began.release()
        release.wait(60)
        return task.key

    five = [Task(number, hold, is_long=True) for number in range(5)]
    try:
        assert all(began.acquire(timeout=60) for _ in range(3))
        assert ["your turn" in task.stage[0] for task in five] == [False] * 3 + [True] * 2
        assert Task("quick", lambda task: task.key, is_long=False).future.result(60) == "quick"
        five[3].stop()
        assert five[3].future.done()
    finally:
        release.set()
    assert [task.result() for task in five] == [0, 1, 2, None, 4]
