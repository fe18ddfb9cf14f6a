"""Recovers the two sides of each comparison in a function such as `lambda a: a.rate <= 0.9`.

True or False would not tell a search how far off it is. So the function is called before the
search, on a stand-in for the tuning on trial, whose operators record what they are asked to do.
Where it branches, as `and` and `max` do, it is called again for each way.
"""

import numbers
import operator
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple, NoReturn

# Each can double the calls of the function. This ends a loop whose condition depends on the tuning.
_MAX_BRANCHES = 12

_SIGNS = {operator.le: "<=", operator.lt: "<=", operator.ge: ">=", operator.gt: ">="}
_SIGNS[operator.eq] = "=="

# NumPy's numbers hand their operators to `__array_ufunc__`, under these names.
_UFUNCS = {
    "less_equal": operator.le,
    "less": operator.lt,
    "greater_equal": operator.ge,
    "greater": operator.gt,
    "equal": operator.eq,
}


def _refuse(reason: str) -> NoReturn:
    raise TypeError(
        f"{reason}, so the search cannot tell how far off it is; give the sides apart, as in"
        ' (lambda a: math.sqrt(a.h2_squared), "<=", 0.2). Each side may run any code'
    )


class _Inequality(NamedTuple):
    left: Any
    sign: str
    right: Any


class _Branches:
    """The way that one call of the function takes. Tests past the given ones come out true."""

    def __init__(self, given: tuple[bool, ...]) -> None:
        self.given = given
        self.tests: list[_Expression] = []

    def decide(self, test: "_Expression") -> bool:
        # Python tests a chain's comparison again for the `and` that follows the chain.
        if test._truth is None:
            count = len(self.tests)
            if count == _MAX_BRANCHES:
                _refuse(f"a constraint branches more than {_MAX_BRANCHES} times")
            test._truth = count >= len(self.given) or self.given[count]
            self.tests.append(test)
        return test._truth


def _value(item: Any, trial: Any) -> Any:
    """What an item comes to for a real trial."""
    if isinstance(item, _Expression):
        return item._compute(trial)
    if isinstance(item, (list, tuple)):
        return type(item)(_value(part, trial) for part in item)
    return item


def _operator(function: Callable[..., Any]) -> Callable[..., "_Expression"]:
    return lambda self, *others: self._applied(function, self, *others)


def _reflected(function: Callable[..., Any]) -> Callable[..., "_Expression"]:
    return lambda self, other: self._applied(function, other, self)


class _Expression:
    """A value that depends on the tuning on trial, and the way to compute it from that."""

    def __init__(self, compute: Callable[[Any], Any], branches: _Branches) -> None:
        self._compute = compute
        self._branches = branches
        self._is_trial = False
        self._truth: bool | None = None
        self._field: str | None = None
        self._inequality: _Inequality | None = None

    def _applied(self, function: Callable[..., Any], *operands: Any) -> "_Expression":
        result = _Expression(lambda trial: function(*_value(operands, trial)), self._branches)
        if function in _SIGNS:
            result._inequality = _Inequality(operands[0], _SIGNS[function], operands[1])
        return result

    def __getattr__(self, name: str) -> "_Expression":
        if name.startswith("_"):
            raise AttributeError(name)
        result = self._applied(getattr, self, name)
        result._field = name if self._is_trial else None
        return result

    def __getitem__(self, key: Any) -> "_Expression":
        if self._is_trial and isinstance(key, str):
            return self.__getattr__(key)
        return self._applied(operator.getitem, self, key)

    def __call__(self, *arguments: Any, **named: Any) -> "_Expression":
        def call(function: Any, positional: Any, values: Any) -> Any:
            return function(*positional, **dict(zip(named, values, strict=True)))

        return self._applied(call, self, arguments, tuple(named.values()))

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        if method != "__call__" or options:
            self.__float__()
        return self._applied(_UFUNCS.get(ufunc.__name__, ufunc), *operands)

    def __bool__(self) -> bool:
        return self._branches.decide(self)

    # NumPy's users write `and`, `or` and `not` so.
    def __and__(self, other: Any) -> Any:
        return self and other

    def __or__(self, other: Any) -> Any:
        return self or other

    def __invert__(self) -> bool:
        return not self

    __rand__, __ror__ = __and__, __or__

    def __float__(self, *unused: object, **options: object) -> NoReturn:
        _refuse("a constraint passes a field to code that needs its value")

    __index__ = __iter__ = __len__ = __array__ = __float__

    __le__, __lt__ = _operator(operator.le), _operator(operator.lt)
    __ge__, __gt__ = _operator(operator.ge), _operator(operator.gt)
    __eq__, __ne__ = _operator(operator.eq), _operator(operator.ne)  # type: ignore[assignment]
    __neg__, __pos__ = _operator(operator.neg), _operator(operator.pos)
    __abs__, __round__ = _operator(abs), _operator(round)
    __add__, __radd__ = _operator(operator.add), _reflected(operator.add)
    __sub__, __rsub__ = _operator(operator.sub), _reflected(operator.sub)
    __mul__, __rmul__ = _operator(operator.mul), _reflected(operator.mul)
    __truediv__, __rtruediv__ = _operator(operator.truediv), _reflected(operator.truediv)
    __floordiv__, __rfloordiv__ = _operator(operator.floordiv), _reflected(operator.floordiv)
    __mod__, __rmod__ = _operator(operator.mod), _reflected(operator.mod)
    __pow__, __rpow__ = _operator(operator.pow), _reflected(operator.pow)


# Mom's functions then ask for its value, and do not take it for a schedule.
numbers.Real.register(_Expression)


def traced(constraint: Callable[[Any], Any]) -> list[tuple[Any, str, Any]]:
    """The comparisons that must all hold, as the library's `design` takes them."""
    found = _required(constraint, ())
    if not found:
        _refuse("a constraint gives only True or False")
    return [(_side(left), sign, _side(right)) for left, sign, right in found]


def by_name(goal: Any) -> Any:
    """The name of the field, for a function that only reads one. Any other goal stays as it is."""
    if not isinstance(goal, FunctionType) or goal.__closure__ or len(goal.__code__.co_names) > 1:
        return goal
    branches = _Branches(())
    try:
        # If its one name is a global, the copy finds None there, and so has no side effect.
        copy = FunctionType(goal.__code__, dict.fromkeys(goal.__code__.co_names))
        result = copy(_stand_in(branches))
    except Exception:
        return goal
    return (isinstance(result, _Expression) and not branches.tests and result._field) or goal


def _stand_in(branches: _Branches) -> _Expression:
    trial = _Expression(lambda real: real, branches)
    trial._is_trial = True
    return trial


def _side(item: Any) -> Any:
    """A plain field goes by its name, which the engine reads without calling Python."""
    if isinstance(item, _Expression):
        return item._field or (lambda trial: item._compute(trial))
    return (lambda trial: item) if isinstance(item, str) else item


def _required(constraint: Callable[[Any], Any], way: tuple[bool, ...]) -> list[_Inequality] | None:
    """What must hold once the first tests have gone this way, or None if nothing can."""
    branches = _Branches(way)
    result = constraint(_stand_in(branches))
    if len(branches.tests) > len(way):
        test = branches.tests[len(way)]
        return _joined(test, *(_required(constraint, (*way, truth)) for truth in (True, False)))
    if isinstance(result, _Expression) and result._truth is not None:
        result = result._truth  # `and` and `or` give back what they have tested.
    if isinstance(result, bool):
        return [] if result else None
    return [_inequality(result)]


def _inequality(condition: Any) -> _Inequality:
    if isinstance(condition, _Expression) and condition._inequality:
        return condition._inequality
    if isinstance(condition, _Expression) and condition._field:
        return _Inequality(condition, "==", True)
    _refuse("a constraint does not compare by <=, >= or ==")


def _joined(
    test: _Expression, if_true: list[_Inequality] | None, if_false: list[_Inequality] | None
) -> list[_Inequality] | None:
    """What must hold before a test, given what must hold after each of its outcomes."""
    if if_false is None:
        return None if if_true is None else [_inequality(test), *if_true]
    if if_true is None or [it.sign for it in if_true] != [it.sign for it in if_false]:
        _refuse("a constraint has `or`, `not`, or branches that do not end in the same comparison")

    def either(first: Any, second: Any) -> Any:
        if _is_same(first, second):
            return first
        return _Expression(
            lambda trial: _value(first if _value(test, trial) else second, trial), test._branches
        )

    return [
        _Inequality(either(yes.left, no.left), yes.sign, either(yes.right, no.right))
        for yes, no in zip(if_true, if_false, strict=True)
    ]


def _is_same(first: Any, second: Any) -> bool:
    """Whether two sides are one constant, or one field."""
    if isinstance(first, _Expression) and isinstance(second, _Expression):
        return first._field is not None and first._field == second._field
    return type(first) is type(second) and bool(first == second)
