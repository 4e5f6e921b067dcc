"""Where cards and wires go. There is no Qt here."""
