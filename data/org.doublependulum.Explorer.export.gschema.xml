<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="double-pendulum">
  <enum id="org.doublependulum.Explorer.export.Format">
    <value nick="png" value="0"/>
    <value nick="svg" value="1"/>
    <value nick="pdf" value="2"/>
  </enum>
  <enum id="org.doublependulum.Explorer.export.Style">
    <value nick="light" value="0"/>
    <value nick="dark" value="1"/>
  </enum>
  <schema id="org.doublependulum.Explorer.export" path="/org/doublependulum/Explorer/export/">
    <key name="format" enum="org.doublependulum.Explorer.export.Format">
      <default>"png"</default>
      <summary>Format of an exported figure</summary>
    </key>
    <key name="style" enum="org.doublependulum.Explorer.export.Style">
      <default>"light"</default>
      <summary>Style of an exported or copied figure</summary>
    </key>
    <key name="width" type="i">
      <range min="100" max="16384"/>
      <default>1600</default>
      <summary>Width of an exported or copied figure, in pixels</summary>
    </key>
    <key name="height" type="i">
      <range min="100" max="16384"/>
      <default>1200</default>
      <summary>Height of an exported or copied figure, in pixels</summary>
    </key>
    <key name="vector-points" type="b">
      <default>false</default>
      <summary>Draw every point of an SVG or PDF figure as a vector</summary>
    </key>
    <key name="backdrop" type="b">
      <default>false</default>
      <summary>Draw the backdrop in figures</summary>
    </key>
    <key name="points-as-npy" type="b">
      <default>false</default>
      <summary>Suggest .npy instead of .csv for exported points</summary>
    </key>
  </schema>
</schemalist>
