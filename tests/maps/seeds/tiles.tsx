<tileset name="a" tilewidth="8" tileheight="8" margin="1" spacing="1"><image source="a.png"/>
 <tile id="1" class="bat"><properties><property name="name" value="b"/></properties>
  <animation><frame tileid="2" duration="50"/><frame tileid="3" duration="50"/></animation></tile>
</tileset>
