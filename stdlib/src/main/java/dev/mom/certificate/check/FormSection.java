package dev.mom.certificate.check;

import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.GramForm.DotProduct;
import dev.mom.certificate.exact.Rational;
import dev.mom.certificate.exact.RationalVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Writes and reads the exact numbers, forms and classes in a saved proof. */
public final class FormSection {
  /** A coefficient has 100 bits, and a product of a few stays below this many digits a side. */
  private static final int DIGITS = 700;

  private FormSection() {}

  /** A number if a double holds it, and else a fraction in a string. */
  public static Object write(Rational number) {
    return number.isDouble() ? (Object) number.rounded() : number.reduced().toString();
  }

  public static List<Object> write(RationalVector vector) {
    return IntStream.range(0, vector.length()).mapToObj(i -> write(vector.get(i))).toList();
  }

  public static RationalVector vector(JsonField field, int longest) {
    List<JsonField> entries = field.itemsUpTo(longest);
    return RationalVector.of(entries.size(), i -> entries.get(i).exact(DIGITS));
  }

  /** An object with these keys and values, in this order. */
  public static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }

  public static String key(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static <T extends Enum<T>> T choice(JsonField field, T[] choices) {
    return Arrays.stream(choices)
        .filter(each -> key(each).equals(field.value()))
        .findFirst()
        .orElseThrow(
            () -> field.mustBe("one of " + Arrays.stream(choices).map(FormSection::key).toList()));
  }

  public static int integer(JsonField field, int least, int most) {
    if (field.integer() < least || field.integer() > most) {
      throw field.mustBe("from " + least + " to " + most);
    }
    return field.integer();
  }

  public static Map<String, Object> write(GramForm form) {
    return object(
        "constant", write(form.constant()),
        "values", write(form.values()),
        "products",
            form.products().stream()
                .map(
                    each ->
                        object(
                            "weight",
                            write(each.weight()),
                            "left",
                            write(each.left()),
                            "right",
                            write(each.right())))
                .toList());
  }

  public static GramForm form(JsonField field, int values, int vectors) {
    field.only("constant", "values", "products");
    List<DotProduct> products = new ArrayList<>();
    for (JsonField product : field.get("products").itemsUpTo(GramForm.MOST_PRODUCTS)) {
      product.only("weight", "left", "right");
      products.add(
          new DotProduct(
              product.get("weight").exact(DIGITS),
              vector(product.get("left"), vectors),
              vector(product.get("right"), vectors)));
    }
    return new GramForm(
        field.get("constant").exact(DIGITS), vector(field.get("values"), values), products);
  }

  /** Takes the test of whether a class is the library's one of that name and those parameters. */
  public static List<Map<String, Object>> write(
      List<FunctionClass> terms, Predicate<FunctionClass> isInLibrary) {
    return terms.stream().map(term -> write(term, isInLibrary.test(term))).toList();
  }

  public static List<FunctionClass> terms(JsonField field, Predicate<FunctionClass> isInLibrary) {
    List<FunctionClass> terms = new ArrayList<>();
    for (JsonField term : field.items()) {
      FunctionClass members = functionClass(term);
      if (term.get("library").truth() && !isInLibrary.test(members)) {
        throw term.mustBe("the library's class with that name and those parameters");
      }
      terms.add(members);
    }
    if (terms.isEmpty()) {
      throw field.mustBe("a list of one or more classes");
    }
    return terms;
  }

  /** Parameters are strings, as JSON has no infinity. */
  private static Map<String, Object> write(FunctionClass members, boolean isInLibrary) {
    List<Object> parameters = new ArrayList<>();
    members
        .parameters()
        .forEach((name, value) -> parameters.add(object("name", name, "value", value.toString())));
    return object(
        "name", members.name(),
        "library", isInLibrary,
        "parameters", isInLibrary ? parameters : List.of(),
        "finite", members.finite(),
        "inequalities",
            members.inequalities().stream()
                .map(
                    each ->
                        object(
                            "scope",
                            key(each.scope()),
                            "equation",
                            each.isEquation(),
                            "form",
                            write(each.form())))
                .toList());
  }

  private static FunctionClass functionClass(JsonField field) {
    field.only("name", "library", "parameters", "finite", "inequalities");
    Map<String, Double> parameters = new LinkedHashMap<>();
    for (JsonField parameter : field.get("parameters").items()) {
      JsonField value = parameter.only("name", "value").get("value");
      try {
        parameters.put(parameter.get("name").text(), Double.valueOf(value.text()));
      } catch (NumberFormatException notNumber) {
        throw value.mustBe("a number in a string");
      }
    }
    List<ClassInequality> inequalities = new ArrayList<>();
    for (JsonField each : field.get("inequalities").itemsUpTo(FunctionClass.MOST_INEQUALITIES)) {
      Scope scope = choice(each.only("scope", "equation", "form").get("scope"), Scope.values());
      inequalities.add(
          new ClassInequality(
              scope,
              each.get("equation").truth(),
              form(each.get("form"), scope.points, 2 * scope.points)));
    }
    return new FunctionClass(
        field.get("name").text(), parameters, field.get("finite").truth(), inequalities);
  }
}
