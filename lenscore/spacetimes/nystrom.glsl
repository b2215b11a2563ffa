// Twin of nystrom6 in steppers.py. Define CONSTANTS, PLACE, acceleration and turning first.

void nystrom6(CONSTANTS c, inout PLACE q, inout PLACE v, inout float angle, float h) {
  PLACE hv = h * v;
  float hh = h * h;
  PLACE k0 = acceleration(c, q), q1 = q + 0.25 * hv + hh * (1. / 32. * k0);
  PLACE k1 = acceleration(c, q1), q2 = q + 0.5 * hv + hh * (-1. / 24. * k0 + 1. / 6. * k1);
  PLACE k2 = acceleration(c, q2);
  PLACE q3 = q + 0.75 * hv + hh * (3. / 32. * k0 + 1. / 8. * k1 + 1. / 16. * k2);
  PLACE k3 = acceleration(c, q3), q4 = q + hv + hh * (3. / 7. * k1 - 1. / 14. * k2 + 1. / 7. * k3);
  PLACE k4 = acceleration(c, q4);
  angle += h * (7. / 90. * (turning(c, q) + turning(c, q4))
    + 32. / 90. * (turning(c, q1) + turning(c, q3)) + 12. / 90. * turning(c, q2));
  q += hv + hh * (7. / 90. * k0 + 24. / 90. * k1 + 6. / 90. * k2 + 8. / 90. * k3);
  v += h * (7. / 90. * (k0 + k4) + 32. / 90. * (k1 + k3) + 12. / 90. * k2);
}
#undef CONSTANTS
#undef PLACE
