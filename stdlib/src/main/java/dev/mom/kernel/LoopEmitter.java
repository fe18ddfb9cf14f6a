package dev.mom.kernel;

import dev.mom.graph.Op;
import dev.mom.kernel.LoopBody.Access;
import dev.mom.kernel.LoopBody.Apply;
import dev.mom.kernel.LoopBody.Instruction;
import dev.mom.kernel.LoopBody.Load;
import dev.mom.kernel.LoopBody.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes the bytecode of {@link Stage#run} for a loop body. Subclasses supply the arithmetic. */
abstract class LoopEmitter {
  static final int MEMORY = 0;
  static final int LAYOUT = 1;

  /** The argument {@code from}, which serves as the loop's counter. */
  static final int COUNTER = 2;

  /** The forms that a value takes. It is converted on the first use in another form. */
  enum Form {
    NUMBER,
    BITS,
    TRUTH
  }

  private record Value(int instruction, Form form) {}

  final GeneratorAdapter code;
  private final LoopBody body;
  private final Map<Value, Integer> locals = new HashMap<>();
  private final Form[] forms;

  /** For a load or a store, the local that holds its address or, if that is fixed, its number. */
  private final int[] hoisted;

  private int periodMask;

  LoopEmitter(GeneratorAdapter code, LoopBody body) {
    this.code = code;
    this.body = body;
    this.forms = new Form[body.instructions().size()];
    this.hoisted = new int[forms.length];
  }

  /** How many numbers one pass through the body handles. */
  abstract int lanes();

  abstract Type typeOf(Form form);

  /** Pushes what a load needs below the array and the index. */
  abstract void beforeLoad();

  /** Replaces array and index on the stack by the value there. */
  abstract void load();

  /** Stores a local's value at the array and index that {@code place} pushes. */
  abstract void store(int local, Runnable place);

  /** Pushes a value that has a local's one number in each lane. */
  abstract void broadcast(int local);

  /** Converts the value that {@code value} pushes. One of the two forms is a number. */
  abstract void convert(Runnable value, Form from, Form to);

  /** Pushes an operation's result, in the form that {@link #resultForm} gives. */
  abstract void apply(Apply apply);

  /** Replaces two numbers on the stack by their sum. */
  abstract void add();

  /** Deals with the indices from the counter up to the extent, which fill no whole pass. */
  abstract void finish(int extent);

  final void emit() {
    List<Instruction> instructions = body.instructions();
    periodMask = fromLayout(Stage.PERIOD_MASK);
    if (body.once()) {
      for (int i = 0; i < instructions.size(); i++) {
        hoist(i);
        emit(i);
      }
    } else {
      emitLoop();
    }
    code.returnValue();
    code.endMethod();
  }

  private void emitLoop() {
    int extent = fromLayout(Stage.EXTENT);
    for (int i = 0; i < forms.length; i++) {
      hoist(i);
    }
    code.loadLocal(extent);
    code.push(-lanes());
    code.math(GeneratorAdapter.AND, Type.INT_TYPE);
    int bound = keep(Type.INT_TYPE);
    Label end = code.newLabel();
    Label top = code.mark();
    code.loadArg(COUNTER);
    code.loadLocal(bound);
    code.ifICmp(GeneratorAdapter.GE, end);
    for (int i = 0; i < forms.length; i++) {
      emit(i);
    }
    code.loadArg(COUNTER);
    code.push(lanes());
    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    code.storeArg(COUNTER);
    code.goTo(top);
    code.mark(end);
    finish(extent);
  }

  private void hoist(int at) {
    Instruction instruction = body.instructions().get(at);
    if (instruction instanceof Store store) {
      hoisted[at] = fromLayout(Stage.PLACES + store.place());
    } else if (instruction instanceof Load load) {
      hoisted[at] = fromLayout(Stage.PLACES + load.place());
      if (load.access() == Access.FIXED) {
        code.loadArg(MEMORY);
        code.loadLocal(hoisted[at]);
        code.arrayLoad(Type.DOUBLE_TYPE);
        hoisted[at] = keep(Type.DOUBLE_TYPE);
      }
    }
  }

  private void emit(int at) {
    Instruction instruction = body.instructions().get(at);
    if (instruction instanceof Load load) {
      if (load.access() == Access.FIXED) {
        broadcast(hoisted[at]);
      } else {
        loadFrom(at, load.access());
      }
      define(at, Form.NUMBER);
    } else if (instruction instanceof Apply apply) {
      apply(apply);
      define(at, resultForm(apply.op()));
    } else if (instruction instanceof Store store) {
      push(store.value(), Form.NUMBER);
      if (store.access() == Access.PERIODIC) {
        loadFrom(at, store.access());
        add();
      }
      store(keep(typeOf(Form.NUMBER)), () -> pushPlace(at, store.access()));
    }
  }

  private static Form resultForm(Op op) {
    return switch (op) {
      case LESS, LESS_OR_EQUAL, EQUAL -> Form.TRUTH;
      default -> op.isBitwise() ? Form.BITS : Form.NUMBER;
    };
  }

  /** Pushes an instruction's result. */
  final void push(int instruction, Form form) {
    Value value = new Value(instruction, form);
    if (!locals.containsKey(value)) {
      Form from = form == Form.NUMBER ? forms[instruction] : Form.NUMBER;
      convert(() -> push(instruction, from), from, form);
      locals.put(value, keep(typeOf(form)));
    }
    code.loadLocal(locals.getOrDefault(value, -1));
  }

  final void pushArguments(Apply apply) {
    Form form = apply.op().isBitwise() ? Form.BITS : Form.NUMBER;
    apply.arguments().forEach(argument -> push(argument, form));
  }

  private void define(int instruction, Form form) {
    forms[instruction] = form;
    locals.put(new Value(instruction, form), keep(typeOf(form)));
  }

  private void loadFrom(int at, Access access) {
    beforeLoad();
    pushPlace(at, access);
    load();
  }

  private void pushPlace(int at, Access access) {
    code.loadArg(MEMORY);
    code.loadLocal(hoisted[at]);
    if (!body.once()) {
      code.loadArg(COUNTER);
      if (access == Access.PERIODIC) {
        code.loadLocal(periodMask);
        code.math(GeneratorAdapter.AND, Type.INT_TYPE);
      }
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
  }

  private int fromLayout(int index) {
    code.loadArg(LAYOUT);
    code.push(index);
    code.arrayLoad(Type.INT_TYPE);
    return keep(Type.INT_TYPE);
  }

  /** Moves the top of the stack into a new local. */
  private int keep(Type type) {
    int local = code.newLocal(type);
    code.storeLocal(local);
    return local;
  }
}
