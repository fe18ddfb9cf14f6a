package dev.mom.kernel;

import dev.mom.work.Simd;
import java.lang.invoke.MethodHandles;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Compiles loop bodies to classes, and keeps those used last, which the JIT has warmed. */
final class Loops {
  static final Type STAGE = Type.getType(Stage.class);
  static final Method RUN = new Method("run", "([D[II)V");

  /** The field of a vector loop that holds the scalar loop for its last few indices. */
  static final String REMAINDER = "remainder";

  /** The classes are hidden ones, so the JVM unloads those that drop out. */
  private static final int KEPT = 1024;

  private record Key(LoopBody body, boolean vector) {}

  private static final Map<Key, Stage> COMPILED = new LinkedHashMap<>(16, 0.75f, true);

  private Loops() {}

  static synchronized Stage compiled(LoopBody body, boolean vector) {
    Key key = new Key(body, vector);
    Stage stage = COMPILED.get(key);
    if (stage == null) {
      stage = define(generate(body, vector), vector ? compiled(body, false) : null);
      COMPILED.put(key, stage);
      if (COMPILED.size() > KEPT) {
        COMPILED.remove(COMPILED.keySet().iterator().next());
      }
    }
    return stage;
  }

  private static byte[] generate(LoopBody body, boolean vector) {
    Type self = Type.getObjectType(STAGE.getInternalName() + (vector ? "OnVectors" : "OnScalars"));
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_FINAL,
        self.getInternalName(),
        null,
        STAGE.getInternalName(),
        null);
    writer.visitField(Opcodes.ACC_FINAL, REMAINDER, STAGE.getDescriptor(), null, null);

    Method constructor = new Method("<init>", Type.VOID_TYPE, new Type[] {STAGE});
    GeneratorAdapter code = new GeneratorAdapter(0, constructor, null, null, writer);
    code.loadThis();
    code.invokeConstructor(STAGE, new Method("<init>", "()V"));
    code.loadThis();
    code.loadArg(0);
    code.putField(self, REMAINDER, STAGE);
    code.returnValue();
    code.endMethod();

    code = new GeneratorAdapter(0, RUN, null, null, writer);
    (vector ? new VectorEmitter(code, body, Simd.lanes(), self) : new ScalarEmitter(code, body))
        .emit();
    return writer.toByteArray();
  }

  private static Stage define(byte[] bytes, @Nullable Stage remainder) {
    try {
      return MethodHandles.lookup()
          .defineHiddenClass(bytes, true)
          .lookupClass()
          .asSubclass(Stage.class)
          .getDeclaredConstructor(Stage.class)
          .newInstance(remainder);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a generated loop cannot be loaded", e);
    }
  }
}
