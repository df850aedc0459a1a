<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="double-pendulum">
  <schema id="org.doublependulum.Explorer.atlas" path="/org/doublependulum/Explorer/atlas/">
    <key name="last" type="ay">
      <default>b''</default>
      <summary>Path of the atlas to open at the start; empty for the default atlas</summary>
    </key>
  </schema>
</schemalist>
