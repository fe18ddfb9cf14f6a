package dev.mom.kernel.bytecode;

import static dev.mom.kernel.bytecode.Bytecode.keep;

import dev.mom.graph.Op;
import dev.mom.kernel.bytecode.LoopBody.Access;
import dev.mom.kernel.bytecode.LoopBody.Apply;
import dev.mom.kernel.bytecode.LoopBody.Instruction;
import dev.mom.kernel.bytecode.LoopBody.Literal;
import dev.mom.kernel.bytecode.LoopBody.Load;
import dev.mom.kernel.bytecode.LoopBody.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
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

  private final Map<Integer, RegisterSums> heldSums = new TreeMap<>();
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

  /** Pushes the value at the array and index that {@code place} pushes. */
  abstract void load(Runnable place);

  /** Stores a local's value at the array and index that {@code place} pushes. */
  abstract void store(int local, Runnable place);

  /** Pushes a value whose every lane has the double or the long that {@code lane} pushes. */
  abstract void broadcast(Form form, Runnable lane);

  /** Converts the value that {@code value} pushes. One of the two forms is a number. */
  abstract void convert(Runnable value, Form from, Form to);

  /** Pushes an operation's result, in the form that {@link #resultForm} gives. */
  abstract void apply(Apply apply);

  /** Replaces two numbers on the stack by their sum. */
  abstract void add();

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
  }

  private void emitLoop() {
    int extent = fromLayout(Stage.EXTENT);
    Bytecode.returnIfZero(code, () -> code.loadLocal(extent));
    for (int i = 0; i < forms.length; i++) {
      hoist(i);
    }
    code.loadLocal(extent);
    code.push(-lanes());
    code.math(GeneratorAdapter.AND, Type.INT_TYPE);
    int bound = keep(code, Type.INT_TYPE);
    if (lanes() > 1) {
      // A vector loop always begins at 0. Told so, C2 checks less and keeps the counter in a
      // register.
      code.push(0);
      code.storeArg(COUNTER);
    }
    Label end = code.newLabel();
    Label again = code.mark();
    code.visitInsn(Opcodes.NOP);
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
    if (!heldSums.isEmpty()) {
      code.loadLocal(bound);
      code.storeArg(COUNTER);
      heldSums.values().forEach(RegisterSums::store);
    }
    if (lanes() > 1 && body.overlapsAtEnd()) {
      Label done = code.newLabel();
      code.loadArg(COUNTER);
      code.loadLocal(extent);
      code.ifICmp(GeneratorAdapter.GE, done);
      code.loadLocal(extent);
      code.push(lanes());
      code.math(GeneratorAdapter.SUB, Type.INT_TYPE);
      code.storeArg(COUNTER);
      code.goTo(again);
      code.mark(done);
    }
  }

  private void hoist(int at) {
    Instruction instruction = body.instructions().get(at);
    if (instruction instanceof Store store) {
      hoisted[at] = fromLayout(Stage.PLACES + store.place());
      int registers = body.fewSums() / lanes();
      if (store.access() == Access.PERIODIC
          && registers > 0
          && registers <= RegisterSums.MOST_REGISTERS) {
        heldSums.put(at, new RegisterSums(this, at, registers));
      }
    } else if (instruction instanceof Load load) {
      hoisted[at] = fromLayout(Stage.PLACES + load.place());
      if (load.access() == Access.FIXED) {
        code.loadArg(MEMORY);
        code.loadLocal(hoisted[at]);
        code.arrayLoad(Type.DOUBLE_TYPE);
        hoisted[at] = keep(code, Type.DOUBLE_TYPE);
      }
    }
  }

  private void emit(int at) {
    Instruction instruction = body.instructions().get(at);
    if (instruction instanceof Load load) {
      if (load.access() == Access.FIXED) {
        broadcast(Form.NUMBER, () -> code.loadLocal(hoisted[at]));
      } else {
        load(() -> pushPlace(at, load.access(), 0));
      }
      define(at, Form.NUMBER);
    } else if (instruction instanceof Apply apply) {
      apply(apply);
      define(at, resultForm(apply.op()));
    } else if (instruction instanceof Store store) {
      push(store.value(), Form.NUMBER);
      RegisterSums held = heldSums.get(at);
      if (held != null) {
        held.add();
        return;
      }
      Runnable place = () -> pushPlace(at, store.access(), 0);
      if (store.access() == Access.PERIODIC) {
        load(place);
        add();
      }
      store(keep(code, typeOf(Form.NUMBER)), place);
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
      if (form != Form.TRUTH && body.instructions().get(instruction) instanceof Literal literal) {
        broadcast(form, () -> pushLiteral(literal.bits(), form));
      } else {
        Form from = form == Form.NUMBER ? forms[instruction] : Form.NUMBER;
        convert(() -> push(instruction, from), from, form);
      }
      locals.put(value, keep(code, typeOf(form)));
    }
    code.loadLocal(locals.getOrDefault(value, -1));
  }

  private void pushLiteral(long bits, Form form) {
    if (form == Form.BITS) {
      code.push(bits);
    } else {
      code.push(Double.longBitsToDouble(bits));
    }
  }

  final void pushArguments(Apply apply) {
    Form form = apply.op().isBitwise() ? Form.BITS : Form.NUMBER;
    apply.arguments().forEach(argument -> push(argument, form));
  }

  private void define(int instruction, Form form) {
    forms[instruction] = form;
    locals.put(new Value(instruction, form), keep(code, typeOf(form)));
  }

  /** Pushes the array and the index of a load or a store, for a counter that is some way ahead. */
  final void pushPlace(int at, Access access, int ahead) {
    code.loadArg(MEMORY);
    code.loadLocal(hoisted[at]);
    if (!body.once()) {
      code.loadArg(COUNTER);
      if (access == Access.PERIODIC) {
        code.push(ahead);
        code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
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
    return keep(code, Type.INT_TYPE);
  }
}
