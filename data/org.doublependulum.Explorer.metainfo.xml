<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.doublependulum.Explorer</id>
  <name>Double Pendulum</name>
  <summary>Explore the double pendulum and its Poincaré map</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      A laboratory for one of the simplest machines that move chaotically. Drag the bobs, let go,
      and watch the motion draw its Poincaré map.
    </p>
    <ul>
      <li>Fill the map of any energy and zoom into its islands</li>
      <li>Find periodic orbits and their bifurcations, and measure Lyapunov exponents</li>
      <li>Explore the fractal of flip times, and the energy shell in three dimensions</li>
      <li>Fit a model with rigid arms and friction to the film of a real pendulum</li>
      <li>Export figures at a journal’s size, the numbers behind them, and films</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.doublependulum.Explorer.desktop</launchable>
  <provides>
    <binary>double-pendulum</binary>
    <binary>pendulum</binary>
    <mediatype>application/x-pendulum-atlas</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
