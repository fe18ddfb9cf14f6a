"""The installed package in processes of its own, outside the checkout."""

import json
import os
import re
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import mom

ROOT = Path(__file__).resolve().parents[3]
EXAMPLE = re.compile(r"(?ms)^```python\n(.*?)^```\n\n```text\n(.*?)^```$")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def output(*command: str | Path) -> str:
    """What a command prints, which must end well and quietly."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def test_the_package_is_the_installed_one() -> None:
    assert ROOT not in Path(mom.__file__).parents


def test_no_class_in_the_jar_can_clash_with_a_library_of_the_users() -> None:
    with zipfile.ZipFile(Path(mom.__file__).with_name("mom.jar")) as jar:
        classes = [name for name in jar.namelist() if name.endswith(".class")]
    assert "dev/mom/Mom.class" in classes
    assert [name for name in classes if not name.startswith("dev/mom/")] == []


@pytest.mark.parametrize("page", ["python.md", "pytorch.md", "tutorial.md"])
def test_the_manual(page: str, capsys: pytest.CaptureFixture[str]) -> None:
    text = (ROOT / "docs" / page).read_text()
    assert len(EXAMPLE.findall(text)) == text.count("```python")
    for code, printed in EXAMPLE.findall(text):
        exec(code, {})
        assert capsys.readouterr().out == printed


@pytest.mark.parametrize("sample", sorted((ROOT / "samples/python").glob("*.py")))
def test_the_samples(sample: Path) -> None:
    assert output(sys.executable, sample)


def test_the_commands_numbers_come_from_the_vector_path_too(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    script = ROOT / "runtime/cli/src/test/resources/everywhere.mom"
    printing = script.read_text().replace("\n[", "\nprint [")
    expected = json.loads(output(ROOT / "mom", "eval", "--json", printing))
    assert mom.eval(script).tolist() == expected

    monkeypatch.setenv("JAVA_OPTS", "-Dmom.vector=true -Xlog:class+load:file=classes.log")
    code = f"import mom, pathlib; print(mom.eval(pathlib.Path({str(script)!r})).tolist())"
    assert json.loads(output(sys.executable, "-c", code)) == expected
    assert "jdk.incubator.vector.DoubleVector" in Path("classes.log").read_text()


@pytest.mark.parametrize(
    "work",
    [
        "while true { }",
        "fn down(n) { if n > 0 { down(n - 1) } else { while true { } } }; down(5000)",
        "simulate(quadratic(eigenvalues: [1]), gd(0.1), steps: 1e12, paths: 4096)",
    ],
)
def test_ctrl_c_stops_the_work_and_not_the_engine(work: str) -> None:
    code = f"""
import mom, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
script = mom.compile({work!r})
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    script()
except KeyboardInterrupt:
    print(mom.eval("6 * 7"))
"""
    assert output(sys.executable, "-c", code) == "42.0\n"


def test_the_process_ends_when_another_thread_was_the_first_to_use_mom() -> None:
    code = """
import concurrent.futures, mom
with concurrent.futures.ThreadPoolExecutor() as pool:
    print(pool.submit(mom.eval, "6 * 7").result())
print(mom.eval("1 + 1"))
"""
    assert output(sys.executable, "-c", code) == "42.0\n2.0\n"


def test_ctrl_c_is_never_lost_among_short_calls() -> None:
    code = """
import mom, signal
signal.signal(signal.SIGALRM, signal.default_int_handler)
bowl = mom.quadratic(eigenvalues=[1])
mom.analyze(bowl, mom.gd(0.5)).rate
for _ in range(300):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001)
        while mom.analyze(bowl, mom.gd(0.5)).rate == 0.5:
            pass
        print("a wrong rate")
    except KeyboardInterrupt:
        pass
"""
    assert output(sys.executable, "-c", code) == ""


def test_what_python_drops_is_freed(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("JAVA_OPTS", "-Xmx64m")
    code = """
import mom
holder = mom.compile("param n = 0; let v = fill(1e6, n); () -> v")
print(sum(holder(n=n)()[0] for n in range(100)))
"""
    assert output(sys.executable, "-c", code) == "4950.0\n"


@pytest.mark.parametrize("call", ["apply(lambda held=data: 1)", "apply(fail)"])
def test_what_callbacks_and_their_exceptions_held_is_freed(call: str) -> None:
    code = f"""
import contextlib, mom, time, weakref
class Data: pass
def fail():
    raise ValueError(data)
apply, fail = mom.eval("(f) -> f()"), mom.eval("(f) -> f")(fail)
data = Data()
first = weakref.ref(data)
for _ in range(20):
    with contextlib.suppress(ValueError):
        {call}
    data = Data()
for _ in range(1000):
    time.sleep(0.01 if first() else 0)
print(first())
"""
    assert output(sys.executable, "-c", code) == "None\n"


def test_a_thread_that_ends_leaves_the_jvm() -> None:
    code = """
import jpype, mom, threading
mom.sqrt(1)
count = jpype.JClass("java.lang.Thread").activeCount
before = count()
for _ in range(50):
    thread = threading.Thread(target=mom.sqrt, args=[4])
    thread.start()
    thread.join()
print(count() - before)
"""
    assert output(sys.executable, "-c", code) == "0\n"


def test_javas_collections_start_none_in_python() -> None:
    code = """
import gc, mom, time
mom.eval("for i in range(100) { fill(1e6, i) }")
time.sleep(0.1)
before = gc.get_stats()[-1]["collections"]
mom.eval("for i in range(100) { fill(1e6, i) }")
print(gc.get_stats()[-1]["collections"] - before)
"""
    assert output(sys.executable, "-c", code) == "0\n"


def test_turning_faulthandler_off_leaves_the_jvms_handler_in_place() -> None:
    code = """
import ctypes, faulthandler, signal
def handler():
    action = (ctypes.c_size_t * 64)()
    ctypes.CDLL(None).sigaction(signal.SIGSEGV, None, action)
    return action[0]
faulthandler.enable()
import mom
mom.pi
installed = handler()
faulthandler.disable()
print(installed != 0 and handler() == installed)
"""
    assert output(sys.executable, "-c", code) == "True\n"


def test_a_forked_child_is_refused_and_the_parent_goes_on() -> None:
    code = """
import os, warnings, mom
warnings.simplefilter("ignore")
mom.pi
if os.fork() == 0:
    try:
        mom.eval("1 + 1")
    except mom.Error as refusal:
        print("spawn" in str(refusal), flush=True)
    os._exit(0)
os.wait()
print(mom.eval("1 + 1"))
"""
    assert output(sys.executable, "-c", code) == "True\n2.0\n"


def test_a_forked_child_can_end_as_usual() -> None:
    code = """
import os, signal, sys, warnings, mom
warnings.simplefilter("ignore")
mom.pi
if os.fork() == 0:
    signal.alarm(60)
    sys.exit(3)
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert output(sys.executable, "-c", code) == "3\n"


def test_a_fork_during_javas_collection_does_not_hang_the_child() -> None:
    code = """
import os, signal, threading, time, warnings
os.register_at_fork(after_in_child=lambda: signal.alarm(30))
import mom
warnings.simplefilter("ignore")
litter = mom.compile("for i in range(1e9) { fill(1e6, i) }")
mom.eval("(f) -> f()")(lambda: 1)
threading.Thread(target=litter, daemon=True).start()
for _ in range(40):
    time.sleep(0.01)
    if os.fork() == 0:
        os._exit(0)
    assert os.wait()[1] == 0
"""
    assert output(sys.executable, "-c", code) == ""


def test_a_forked_child_cannot_write_to_the_parents_messages() -> None:
    code = """
import os, warnings, mom
warnings.simplefilter("ignore")
mom.pi
memory = mom._engine.engine.idle_channels[0][0]
if os.fork() == 0:
    memory[:5] = b"child"
    os._exit(0)
os.wait()
print(memory[:5] == b"child")
"""
    assert output(sys.executable, "-c", code) == "False\n"


@pytest.mark.parametrize(
    "work",
    [
        "mom.analyze(mom.quadratic(eigenvalues=[1]), mom.gd(0.5)).rate",
        "mom.eval('while true { }')",
        "apply(lambda: 1)",
        "apply(lambda: [time.sleep(0.001) for _ in range(10**9)])",
        "apply(threading.Event().wait)",
    ],
)
def test_the_process_ends_quietly_while_daemon_threads_call_mom(work: str) -> None:
    code = f"""
import atexit, mom, threading, time
atexit.register(lambda: print(mom.eval("6 * 7")))
apply = mom.eval("(f) -> f()")
def work():
    while True:
        {work}
for _ in range(4):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
"""
    assert output(sys.executable, "-c", code) == "42.0\n"


def test_ctrl_c_while_the_jvm_starts_leaves_it_usable() -> None:
    code = """
import jpype, mom, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
finish = jpype._core.initializeResources
jpype._core.initializeResources = lambda: (signal.raise_signal(signal.SIGINT), finish())
try:
    mom.pi
except KeyboardInterrupt:
    print(mom.eval("6 * 7"), signal.getsignal(signal.SIGINT) is signal.default_int_handler)
"""
    assert output(sys.executable, "-c", code) == "42.0 True\n"


def test_java_opts_keeps_windows_paths(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("JAVA_OPTS", r'-Da=C:\tmp\#1 -Db="\\host\My Files\"')
    code = """
import jpype, mom
mom.pi
for name in "ab":
    print(jpype.JClass("java.lang.System").getProperty(name))
"""
    assert output(sys.executable, "-c", code) == "C:\\tmp\\#1\n\\\\host\\My Files\\\n"


def test_configure_may_be_the_first_call() -> None:
    code = "import mom; mom.configure(threads=1); print(mom.sqrt(4))"
    assert output(sys.executable, "-c", code) == "2.0\n"


def test_endless_recursion_through_a_callback_is_an_error() -> None:
    code = """
import mom
apply = mom.eval("(f) -> f()")
def again():
    return apply(again)
try:
    again()
except RecursionError:
    print(apply(lambda: 1))
"""
    assert output(sys.executable, "-c", code) == "1.0\n"


def test_other_signals_stay_pythons() -> None:
    code = "import mom, signal; mom.pi; signal.raise_signal(signal.SIGTERM)"
    assert subprocess.call([sys.executable, "-c", code]) == -signal.SIGTERM


def test_without_java_the_error_says_how_to_get_it() -> None:
    code = """
import jpype, mom
def search():
    raise jpype.JVMNotFoundException()
jpype.getDefaultJVMPath = search
try:
    mom.analyze
except mom.Error as error:
    print(error)
"""
    assert "conda install -c conda-forge openjdk" in output(sys.executable, "-c", code)


def test_type_checkers_know_the_library() -> None:
    Path("use.py").write_text(
        "import mom\n"
        "mom.run(mom.quadratic(eigenvalues=[1]), mom.rhb(0.9), steps=3)\n"
        "mom.run(mom.quadratic(eigenvalues=[1]), mom.polyak, step=3)\n"
        "mom.analize\n"
        "bowl = mom.quadratic(mu=1, L=9)\n"
        "best = mom.design(mom.gd, bowl, lambda a: a.efold, subject_to=[('alpha', '<=', 0.1)])\n"
        "print(mom.analyze(bowl, best).risk(theta=1), mom.compare(bowl, [best]).to_pandas())\n"
        "mom.analyze(best, bowl)\n"
        "mom.analyze(bowl, best).risk(tehta=1)\n"
    )
    command = [sys.executable, "-m", "mypy", "--cache-dir", os.devnull, "use.py"]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    lines = set(re.findall(r"(?m)^(.*): error", report))
    assert lines == {f"use.py:{line}" for line in (3, 4, 8, 9)}, report
