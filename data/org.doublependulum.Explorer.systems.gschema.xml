<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="double-pendulum">
  <schema id="org.doublependulum.Explorer.systems" path="/org/doublependulum/Explorer/systems/">
  </schema>
</schemalist>
