package dev.mom.kernel.bytecode;

import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Makes objects of generated classes, which the JVM unloads once they are out of use. */
final class HiddenClasses {
  private static final Method CONSTRUCTOR = new Method("<init>", "()V");

  private HiddenClasses() {}

  /**
   * An object of a new subclass, which overrides one method.
   *
   * @param suffix ends the class's name, for profiles
   * @param body writes the method's code, up to its return
   */
  static <T> T implement(
      Class<T> parent, String suffix, Method method, Consumer<GeneratorAdapter> body) {
    String parentName = Type.getInternalName(parent);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, parentName + suffix, null, parentName, null);

    GeneratorAdapter code = new GeneratorAdapter(0, CONSTRUCTOR, null, null, writer);
    code.loadThis();
    code.invokeConstructor(Type.getType(parent), CONSTRUCTOR);
    code.returnValue();
    code.endMethod();

    code = new GeneratorAdapter(Opcodes.ACC_PUBLIC, method, null, null, writer);
    body.accept(code);
    code.returnValue();
    code.endMethod();
    try {
      return MethodHandles.lookup()
          .defineHiddenClass(writer.toByteArray(), true)
          .lookupClass()
          .asSubclass(parent)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a generated loop cannot be loaded", e);
    }
  }
}
