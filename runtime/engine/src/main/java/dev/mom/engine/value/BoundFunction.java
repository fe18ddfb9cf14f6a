package dev.mom.engine.value;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function of an object, such as {@code a.risk}, together with that object. */
final class BoundFunction extends FunctionValue {
  private final FunctionValue function;
  private final Object self;
  private @Nullable Supplier<Recipe> origin;

  BoundFunction(FunctionValue function, Object self) {
    this.function = function;
    this.self = self;
  }

  @Override
  public Signature signature() {
    return function.signature();
  }

  @Override
  public String doc() {
    return function.doc();
  }

  @Override
  public Object invoke(@Nullable Object[] arguments, Context context) {
    @Nullable Object[] withSelf = Arrays.copyOf(arguments, arguments.length + 1);
    withSelf[arguments.length] = self;
    Object result = function.invoke(withSelf, context);
    if (!(result instanceof Double) && result instanceof Storable made) {
      made.rememberOrigin(() -> Recipe.call(this, arguments));
    }
    return result;
  }

  @Override
  public void rememberOrigin(Supplier<Recipe> made) {
    if (origin == null) {
      origin = made;
    }
  }

  @Override
  public @Nullable Recipe recipe(Context context) {
    return origin == null ? null : origin.get();
  }
}
