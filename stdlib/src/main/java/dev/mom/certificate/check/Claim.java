package dev.mom.certificate.check;

/** What a proof can bound. */
public enum Claim {
  RATE("rate"),
  MEAN_GAP("mean_gap"),
  GAIN("hinf_squared");

  /** The name in a file. */
  final String key;

  Claim(String key) {
    this.key = key;
  }
}
