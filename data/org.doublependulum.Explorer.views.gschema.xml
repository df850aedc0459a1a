<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="double-pendulum">
  <schema id="org.doublependulum.Explorer.views" path="/org/doublependulum/Explorer/views/">
    <key name="view" type="s">
      <choices>
        <choice value="map"/>
        <choice value="shell"/>
        <choice value="phase"/>
        <choice value="butterfly"/>
        <choice value="orbits"/>
        <choice value="measurement"/>
        <choice value="fractal"/>
      </choices>
      <default>'map'</default>
      <summary>The view in the largest pane</summary>
    </key>
    <key name="mirror-momenta" type="b">
      <default>false</default>
      <summary>Whether the energy shell also shows each motion run backwards</summary>
    </key>
    <key name="phase-axes" type="(uuu)">
      <default>(1, 3, 2)</default>
      <summary>The axes of phase space: 0 and 1 for the angles, 2 and 3 for the momenta</summary>
    </key>
    <key name="butterfly-mode" type="u">
      <range min="0" max="2"/>
      <default>0</default>
      <summary>What is released: 0 for copies, 1 for trajectories, 2 for methods</summary>
    </key>
    <key name="copies" type="u">
      <range min="2" max="1000"/>
      <default>100</default>
      <summary>The number of copies</summary>
    </key>
    <key name="difference" type="d">
      <range min="1e-12" max="1e-2"/>
      <default>1e-6</default>
      <summary>The difference in the upper angle between the first copy and the last, in radians</summary>
    </key>
    <key name="rectangle" type="(dddd)">
      <default>(0, 0, 0, 0)</default>
      <summary>The releases that the copies are spread over while the start is in their middle: left, right, bottom, top</summary>
    </key>
    <key name="fractal-quantity" type="u">
      <range min="0" max="1"/>
      <default>0</default>
      <summary>What the fractal shows: 0 for flip times, 1 for Lyapunov exponents</summary>
    </key>
    <key name="flip-limit" type="d">
      <range min="0.01" max="1e5"/>
      <default>100</default>
      <summary>The longest time that the fractal waits for a flip</summary>
    </key>
  </schema>
</schemalist>
