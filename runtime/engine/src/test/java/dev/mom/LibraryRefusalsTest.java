package dev.mom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the library's methods, tunings, exporters and core functions refuse, and in what words. */
class LibraryRefusalsTest {
  private static final Mom MOM = Mom.builder().memoryLimit(64 << 20).build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          torch_sgd(lr: -1) | lr must not be negative
          torch_sgd(momentum: -0.1) | momentum must not be negative
          torch_sgd(nesterov: true) | nesterov needs a momentum
          torch_sgd(0.1, 0.9, dampening: 0.1, nesterov: true) | no dampening
          keras_sgd(momentum: 1.1) | from 0 to 1
          adam(betas: [0.9, 1]) | below 1
          adam(betas: [0.9]) | two numbers
          adam(betas: 0.9) | two numbers
          adamw(eps: -1) | eps must not be negative
          run(quadratic(mu: 1, L: 2), adam(k -> 1 - k / 4), steps: 9) | lr must not be negative
          rhb(0.5, mu: 1, L: 9 + 1e-9) | rho must be at least 0.5
          rhb(1, mu: 1, L: 9) | rho must be below 1
          ram(0.89, mu: 1, L: 100) | rho must be at least 0.9
          robust_momentum(0.995, mu: 1, L: 100) | rho must be at most 0.99
          c2m(0.84, mu: 1, L: 100) | rho must be at least 0.849264
          ogm(2.5, L: 1) | steps must be a whole number
          silver(0, mu: 1, L: 2) | steps must be a whole number
          cosine(-1, steps: 10) | peak must be a finite number, at least 0
          cosine("0.1", steps: 10) | peak must be a finite number
          cosine(1, steps: "10") | steps must be a whole number
          cosine(1, steps: 10, floor: none) | floor must be from 0 to the peak
          one_cycle([1, 2], steps: 10) | peak must be a finite number
          step_decay(1, every: 2, factor: "half") | factor must be above 0
          periodic(0.1) | takes a list of values
          cosine(1, steps: inf) | steps must be a whole number, at least 1
          cosine(1, steps: 10, warmup: 0.1) | warmup must be a whole number
          cosine(1, steps: 10, warmup: 10) | warmup must be below steps
          linear_decay(1, steps: 10, floor: 2) | floor must be from 0 to the peak
          step_decay(1) | give `every`
          step_decay(1, every: 5, at: [3]) | not both
          step_decay(1, at: [3, 4.5]) | each step in `at` must be a whole number
          step_decay(1, every: 5, factor: 10) | factor must be above 0 and at most 1
          one_cycle(1, steps: 10, pct_start: 30) | pct_start must be
          one_cycle(1, steps: 10, anneal_strategy: "cosine") | "cos" or "linear"
          periodic([]) | at least one value
          periodic([1, nan]) | must be finite
          polyak(smooth(mu: 0, L: 1)) | mu
          polyak(least_squares(dataset([{y: 1, a: 1, b: 1}, {y: 2, a: 3, b: 3}], "y"))) | needs mu
          nesterov(quadratic(eigenvalues: [0, 1])) | mu
          to_torch(tmm(mu: 1, L: 100)) | quasi-hyperbolic
          to_keras(qhm(1, 0.9, 0.7)) | quasi-hyperbolic
          to_optax(nesterov_convex(L: 1)) | schedule for `beta`
          to_torch(adam(k -> 1 / (k + 1))) | schedule for `lr`
          to_torch(fista(0.1)) | it calls `prox`
          to_torch(heavy_ball(0.1, -0.5)) | negative
          to_keras(heavy_ball(0.1, 1.5)) | outside 0 to 1
          to_keras(torch_sgd(0.1, 0.9, dampening: 0.5)) | a step size of 0.05
          to_keras(torch_sgd(0.1, 0.9, weight_decay: 0.1)) | passes through the momentum
          to_torch(keras_sgd(0.1, 0.9, weight_decay: 0.1)) | passes through the momentum
          to_optax(torch_sgd(0.1, weight_decay: 0.1)) | add_decayed_weights
          to_optax(adam(weight_decay: 0.1)) | that of adamw
          to_optax(adam(weight_decay: 0.1, decoupled_weight_decay: true)) | argument of optax.adam
          to_python(gd(0.1), framework: "keras") | `framework` must be
          to_python(gd([0.1, 0.2])) | number of weights
          to_optax(adam(amsgrad: true)) | amsgrad
          to_torch(gd(k -> if k == 0 { 0.1 } else { 0.2 })) | schedule for `alpha`
          method adam(lr) { x[k+1] = x[k] - lr * sign(grad(x[k])) }; to_torch(adam(1)) | cannot express
          noise n { w[k] = -5 * x[k] }; analyze(quadratic(mu: 1, L: 2), gd(0.5), noise: n).stable | block that reads x
          noise n { w[k] = x[k-1] }; analyze(quadratic(mu: 1, L: 2), gd(0.5), noise: n).rate | block that reads x
          range(0, 1, 0) | must not be 0
          range(inf) | finite
          mean([]) | no mean
          max([]) | empty
          std([1], ddof: 1) | at least 2 numbers
          sum([1, "a"]) | a string
          sum([1, 2], axis: 1) | no axis 1
          dot([1, 2], [1]) | do not match
          norm([1], p: 0.5) | at least 1
          clamp(1, 2, 0) | must not be below
          zip([1], [1, 2]) | do not match
          sort([1, "a"]) | cannot put
          filter([1], x -> x) | true or false
          any([1]) | true or false
          solve([[1, 2, 3], [4, 5, 6], [7, 8, 9]], [1, 1, 1]) | singular
          solve([[1, 2]], [1]) | square
          fill(1e9, 0) | MiB
          fill(2e9, "a") | needs 61035.2 MiB
          fill(1e5, fill(1e5, 0)) | MiB
          solve(identity(1e5), fill(1e5, 1)) | MiB
          silver(2^40, mu: 1, L: 2) | MiB
          """)
  void refuses(String code, String words) {
    assertThatThrownBy(() -> MOM.eval(code))
        .isInstanceOfSatisfying(
            MomException.class,
            failure ->
                assertThat(
                        failure.diagnostics().get(0).message()
                            + failure.diagnostics().get(0).hints())
                    .contains(words));
  }
}
