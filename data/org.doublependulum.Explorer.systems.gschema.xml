<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="double-pendulum">
  <enum id="org.doublependulum.Explorer.System">
    <value nick="double" value="0"/>
    <value nick="simple" value="1"/>
    <value nick="spherical" value="2"/>
  </enum>
  <schema id="org.doublependulum.Explorer.systems" path="/org/doublependulum/Explorer/systems/">
    <key name="system" enum="org.doublependulum.Explorer.System">
      <default>"double"</default>
      <summary>The current pendulum</summary>
    </key>
    <key name="simple" type="(ddddia(ddu))">
      <default>(1, 1, 1.5707963267948966, 0, -1, [])</default>
      <summary>The simple pendulum</summary>
      <description>Length, gravity, θ, ω, the selected curve or -1, and the portrait’s curves: θ, ω in units of √(g/l), and colour.</description>
    </key>
    <key name="spherical" type="((dddd)(dddd)(ddddd)u)">
      <default>((0, 0, 0, 0), (0, 0, 0, 0), (1, 1, 1, 1, 1), 2)</default>
      <summary>The spherical pendulum</summary>
      <description>Each rod’s tilt, bearing, swing and sweep; the masses, lengths and gravity; and the preset that overrides the pose: 0 planar, 1 conical, 2 chaotic, 3 none.</description>
    </key>
  </schema>
</schemalist>
