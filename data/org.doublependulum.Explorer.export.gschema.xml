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
  <enum id="org.doublependulum.Explorer.export.AxisUnits">
    <value nick="as-set-up" value="0"/>
    <value nick="plain" value="1"/>
    <value nick="si" value="2"/>
  </enum>
  <enum id="org.doublependulum.Explorer.film.Format">
    <value nick="mp4" value="0"/>
    <value nick="webm" value="1"/>
    <value nick="gif" value="2"/>
    <value nick="png" value="3"/>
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
    <key name="paper-size" type="m(ddb)">
      <default>nothing</default>
      <summary>In place of pixels: width, height or 0, and whether in inches and not millimetres</summary>
    </key>
    <key name="dpi" type="d">
      <range min="0" max="4800"/>
      <default>0</default>
      <summary>Resolution of a figure, or 0 for the default</summary>
    </key>
    <key name="font-size" type="d">
      <range min="0" max="200"/>
      <default>0</default>
      <summary>Size of its text in points, or 0 for the default</summary>
    </key>
    <key name="point-size" type="d">
      <range min="0" max="20"/>
      <default>0</default>
      <summary>Size of its dots in points, or 0 for the default</summary>
    </key>
    <key name="title" type="ms">
      <default>nothing</default>
      <summary>A title in place of the figure’s own; empty for none</summary>
    </key>
    <key name="mono" type="b">
      <default>false</default>
      <summary>Draw figures in black, white and grey</summary>
    </key>
    <key name="degrees" type="b">
      <default>false</default>
      <summary>Label the angles of figures in degrees</summary>
    </key>
    <key name="axis-units" enum="org.doublependulum.Explorer.export.AxisUnits">
      <default>"as-set-up"</default>
      <summary>Whether the axes of figures name SI units</summary>
    </key>
    <key name="legend" type="b">
      <default>true</default>
      <summary>Draw the legends of figures</summary>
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
      <summary>Suggest .npy instead of .csv for exported numbers</summary>
    </key>
  </schema>
  <schema id="org.doublependulum.Explorer.film" path="/org/doublependulum/Explorer/film/">
    <key name="format" enum="org.doublependulum.Explorer.film.Format">
      <default>"mp4"</default>
      <summary>Format of a film</summary>
    </key>
    <key name="size" type="(ii)">
      <default>(1280, 720)</default>
      <summary>Its width and height in pixels, as the dialog offers them</summary>
    </key>
    <key name="fps" type="i">
      <range min="1" max="120"/>
      <default>30</default>
      <summary>Its frames a second</summary>
    </key>
    <key name="style" enum="org.doublependulum.Explorer.export.Style">
      <default>"light"</default>
      <summary>Its style</summary>
    </key>
    <key name="title" type="b">
      <default>true</default>
      <summary>Whether it has a title</summary>
    </key>
  </schema>
</schemalist>
