package dev.mom.engine.value;

import dev.mom.noise.Noise;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A noise, and the name that tables and legends show. */
public final class NoiseValue implements Storable {
  private final Noise noise;
  private final String name;
  private @Nullable Supplier<Recipe> origin;

  public NoiseValue(Noise noise, String name) {
    this.noise = noise;
    this.name = name;
  }

  public Noise noise() {
    return noise;
  }

  public String name() {
    return name;
  }

  public NoiseValue named(String newName) {
    NoiseValue renamed = new NoiseValue(noise, newName);
    renamed.origin = origin;
    return renamed;
  }

  public NoiseValue plus(NoiseValue other) {
    NoiseValue sum = new NoiseValue(noise.plus(other.noise), name + " + " + other.name);
    sum.origin = () -> Recipe.of(Recipe.Form.SUM, this, other);
    return sum;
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

  @Override
  public Map<String, Object> notes(Context context) {
    return Map.of(NAME, name);
  }
}
