"""Drawing a scene: tiles of rays on every core, cached, shaded and developed."""
