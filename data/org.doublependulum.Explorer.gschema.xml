<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="double-pendulum">
  <schema id="org.doublependulum.Explorer" path="/org/doublependulum/Explorer/">
    <child name="atlas" schema="org.doublependulum.Explorer.atlas"/>
    <child name="export" schema="org.doublependulum.Explorer.export"/>
    <child name="film" schema="org.doublependulum.Explorer.film"/>
    <child name="systems" schema="org.doublependulum.Explorer.systems"/>
    <child name="views" schema="org.doublependulum.Explorer.views"/>
    <key name="backdrop" type="b">
      <default>true</default>
      <summary>Show the whole section dimly behind the trajectories</summary>
    </key>
    <key name="mirror" type="b">
      <default>true</default>
      <summary>Draw each point's mirror image</summary>
    </key>
    <key name="classic" type="b">
      <default>false</default>
      <summary>Let points arrive one by one, and a right click during a run only stop it</summary>
    </key>
    <key name="degrees" type="b">
      <default>true</default>
      <summary>Give the pendulum's angles in degrees, not radians</summary>
    </key>
    <key name="si-units" type="b">
      <default>false</default>
      <summary>Label numbers with SI units, and play in real time</summary>
    </key>
    <key name="keep-energy-ratio" type="b">
      <default>true</default>
      <summary>Keep the ratio of the energy to the largest potential energy when the model changes</summary>
    </key>
    <key name="show-velocity" type="b">
      <default>false</default>
      <summary>Draw velocity arrows</summary>
    </key>
    <key name="show-acceleration" type="b">
      <default>false</default>
      <summary>Draw acceleration arrows</summary>
    </key>
    <key name="show-trail" type="b">
      <default>true</default>
      <summary>Draw the lower bob's trail</summary>
    </key>
    <key name="has-zoomed" type="b">
      <default>false</default>
      <summary>Whether the user has zoomed into a map, and needs no hint about it</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>Width and height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="window-position" type="m(ii)">
      <default>nothing</default>
      <summary>Position of the window, on X11</summary>
    </key>
    <key name="side-panel" type="s">
      <choices>
        <choice value=""/>
        <choice value="setup"/>
        <choice value="maps"/>
        <choice value="analysis"/>
      </choices>
      <default>''</default>
      <summary>The open page of the side panel, if any</summary>
    </key>
    <key name="side-split" type="d">
      <range min="0" max="1"/>
      <default>0.7</default>
      <summary>The map's share of the width</summary>
    </key>
    <key name="pendulum-split" type="d">
      <range min="0" max="1"/>
      <default>0.42</default>
      <summary>The 2D pendulum's share of the side's height</summary>
    </key>
    <key name="list-split" type="d">
      <range min="0" max="1"/>
      <default>0.5</default>
      <summary>The 3D pendulum's share of the height that it has with the list</summary>
    </key>
  </schema>
</schemalist>
